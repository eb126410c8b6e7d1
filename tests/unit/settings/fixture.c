#include "fixture.h"

#include <stdlib.h>

int fixture_setup(void **state)
{
    fixture *self = calloc(1, sizeof *self);
    if (!self)
        return -1;
    *state = self;
    faults_init(&self->faults);
    scratch_create(&self->scratch);
    self->settings = terrain_settings_create(&self->faults.hooks, NULL);
    return self->settings ? 0 : -1;
}

int fixture_teardown(void **state)
{
    fixture *self = *state;
    terrain_settings_destroy(self->settings);
    scratch_remove(&self->scratch);
    const bool clean = faults_clean(&self->faults);
    free(self);
    return clean ? 0 : -1;
}

void set(fixture *self, const char *name, const char *value)
{
    assert_ok(terrain_settings_set(self->settings, name, value, &self->error), self->error);
}

void assert_value(const terrain_settings *settings, const char *name, const char *expected)
{
    char text[2048];
    const size_t length = terrain_settings_get(settings, name, text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_string_equal(text, expected);
}

void assert_same_settings(const terrain_settings *a, const terrain_settings *b)
{
    static char texts[2][1 << 16];
    assert_in_range(terrain_settings_print(a, texts[0], sizeof texts[0]), 1, sizeof texts[0] - 1);
    terrain_settings_print(b, texts[1], sizeof texts[1]);
    assert_string_equal(texts[0], texts[1]);
}

void assert_defaults(const terrain_settings *settings)
{
    terrain_settings *defaults = terrain_settings_create(NULL, NULL);
    assert_same_settings(settings, defaults);
    terrain_settings_destroy(defaults);
}

void assert_error(const terrain_error *error, terrain_code code, const char *words)
{
    if (error->code != code || !strstr(error->message, words))
        fail_msg("Expected code %d and \"%s\", but got %d: %s", code, words, error->code,
                 error->message);
}
