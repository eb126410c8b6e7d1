/* A section of the host's own, and the programs' [scene] in a game that has none. */
#include <math.h>
#include <stdlib.h>

#include "fixture.h"

static const char *const weathers[] = {"dry|fair", "rain", NULL};
static const terrain_host_setting rows[] = {
    {"weather", "dry", "What falls\nfrom the sky.", .words = weathers},
    {"gravity", "9.8", "Metres a second squared.", .low = 0, .high = 30},
};

static void add(fixture *self, const char *name)
{
    assert_ok(terrain_settings_add_section(self->settings, name, "Ours.", rows, 2, &self->error),
              self->error);
}

static void assert_saved(fixture *self, const char *path, const char *expected)
{
    assert_ok(terrain_settings_save(self->settings, path, &self->error), self->error);
    char *text = (char *)scratch_read(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void it_is_read_checked_and_saved(void **state)
{
    fixture *self = *state;
    add(self, "game");
    assert_true(terrain_settings_get_number(self->settings, "game.gravity") == 9.8);
    const char *path =
        scratch_write_text(&self->scratch, "a.ini", "[Game]\nweather = RAIN ; wet\n");
    assert_ok(terrain_settings_load(self->settings, path, &self->error), self->error);
    assert_value(self->settings, "game.weather", "rain");

    assert_false(terrain_settings_set(self->settings, "game.gravity", "31", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "a number from 0 to 30");
    assert_false(terrain_settings_set(self->settings, "game.wether", "dry", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "Did you mean game.weather?");

    set(self, "game.weather", "fair");
    set(self, "game.gravity", "1,62");
    assert_saved(self, path, "[Game]\nweather = dry ; wet\ngravity = 1.62\n");
}

static void a_copy_has_it_and_outlives_the_original(void **state)
{
    fixture *self = *state;
    add(self, "game");
    set(self, "game.gravity", "3.7");
    const char *path = scratch_path(&self->scratch, "new.ini");
    assert_ok(terrain_settings_save(self->settings, path, &self->error), self->error);
    set(self, "game.gravity", "1");

    terrain_settings *copy = terrain_settings_create(NULL, NULL);
    terrain_settings_copy(copy, self->settings);
    terrain_settings_destroy(self->settings);
    self->settings = copy;
    assert_value(copy, "game.gravity", "1");
    assert_ok(terrain_settings_load(copy, path, &self->error), self->error);
    assert_value(copy, "game.gravity", "3.7");
}

static void a_game_passes_over_the_scene_and_keeps_it(void **state)
{
    fixture *self = *state;
    const char *path = scratch_write_text(
        &self->scratch, "a.ini", "scene.msaa = 4\n[debug]\nfreeze = on\n[Scene]\nsea_level = 80\n");
    assert_ok(terrain_settings_load(self->settings, path, &self->error), self->error);
    assert_value(self->settings, "debug.freeze", "on");
    assert_true(isnan(terrain_settings_get_number(self->settings, "scene.msaa")));
    set(self, "debug.wireframe", "on");
    assert_saved(self, path,
                 "scene.msaa = 4\n[debug]\nfreeze = on\nwireframe = on\n[Scene]\nsea_level = 80\n");

    add(self, "scene");
    assert_false(terrain_settings_load(self->settings, path, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "a.ini:1: There is no setting scene.msaa");
}

static void assert_refused(fixture *self, const char *name, terrain_host_setting second,
                           const char *words)
{
    const terrain_host_setting pair[] = {rows[0], second};
    assert_false(terrain_settings_add_section(self->settings, name, "", pair, 2, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_ARGUMENT, words);
}

static void a_wrong_description_changes_nothing(void **state)
{
    fixture *self = *state;
    assert_refused(self, "layer2", rows[1], "already have a section [layer2]");
    assert_refused(self, "a]\n[b", rows[1], "a-z");
    assert_refused(self, "game", rows[0], "Two settings are named weather");
    assert_refused(self, "game", (terrain_host_setting){"a = b", "1", "", .high = 1}, "a-z");
    assert_refused(self, "game", (terrain_host_setting){"a", "2", "", .high = 1}, "own default");
    assert_false(terrain_settings_add_section(self->settings, "game", "", rows,
                                              TERRAIN_MAX_HOST_SETTINGS + 1, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_LIMIT, "32");
    assert_defaults(self->settings);
    add(self, "game");
    assert_refused(self, "more", rows[1], "already have a section [game]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(it_is_read_checked_and_saved),
        FIXTURE_TEST(a_copy_has_it_and_outlives_the_original),
        FIXTURE_TEST(a_game_passes_over_the_scene_and_keeps_it),
        FIXTURE_TEST(a_wrong_description_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
