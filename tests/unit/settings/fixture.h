/* Settings whose hooks are watched, and a folder for their files. */
#ifndef TESTS_UNIT_SETTINGS_FIXTURE_H
#define TESTS_UNIT_SETTINGS_FIXTURE_H

#include <terrain/settings.h>

#include "support/faults.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct fixture {
    test_faults faults;
    test_scratch scratch;
    terrain_settings *settings;
    terrain_error error;
} fixture;

int fixture_setup(void **state);
/* Fails if anything has leaked. */
int fixture_teardown(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

void set(fixture *self, const char *name, const char *value);
void assert_value(const terrain_settings *settings, const char *name, const char *expected);
void assert_same_settings(const terrain_settings *a, const terrain_settings *b);
void assert_defaults(const terrain_settings *settings);
void assert_error(const terrain_error *error, terrain_code code, const char *words);

#endif
