/* An import in a temporary folder, with its log, and the map that came of it. */
#ifndef TESTS_UNIT_IMPORT_IMPORT_FIXTURE_H
#define TESTS_UNIT_IMPORT_IMPORT_FIXTURE_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/import.h>

#include "support/faults.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct import_fixture {
    test_scratch scratch;
    test_faults faults;
    terrain_settings *settings;
    terrain_import_desc desc; /* try_paths sets the paths. */
    terrain_import_report report;
    terrain_error error;

    terrain_world *world; /* The last one opened. */
    terrain_world_info info;
    float *heights; /* NaN for holes. */
} import_fixture;

int fixture_setup(void **state);
/* Fails the test if the import has leaked memory or a file. */
int fixture_teardown(void **state);
#define IMPORT_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Sets import.KEY. */
void set(import_fixture *f, const char *key, const char *value);
const char *path_of(import_fixture *f, const char *name);
void close_map(import_fixture *f);

/* Each clears the log first. `paths` ends with NULL. */
bool try_paths(import_fixture *f, const char *const *paths);
void open_paths(import_fixture *f, const char *const *paths);
void open_map(import_fixture *f, const char *path);
/* The import must fail, with each of `words` in its message. */
void assert_refused(import_fixture *f, const char *const *paths, terrain_code code,
                    const char *const *words);
/* The log must have `text` exactly once; or, with NULL, no warning at all. */
void assert_warned(import_fixture *f, const char *text);

double height_of(const import_fixture *f, int32_t column, int32_t row);
void assert_near(double found, double wanted, double tolerance);
/* Every sample must be within `tolerance` of wanted(column, row), or a hole where that is NaN. */
void assert_map(const import_fixture *f, int32_t width, int32_t height,
                double (*wanted)(int32_t column, int32_t row), double tolerance);
/* Sample (column, row) must lie at these map coordinates. */
void assert_place(const import_fixture *f, int32_t column, int32_t row, double east, double north);

/* Makes the setting that the last error advises: the first "import.KEY=VALUE" in it. */
void follow_advice(import_fixture *f, const char *key);
/* Puts every setting back to its default. */
void reset_settings(import_fixture *f);

/* Runs a shell command in the folder, and returns its output until the next call. It must succeed.
 */
const char *run_command(import_fixture *f, const char *command);

#endif
