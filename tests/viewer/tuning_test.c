/* The keys' table, and how the file, --set and the keys share the settings. */
#include "scene/scene_settings.h"
#include "support/scratch.h"
#include "support/test.h"
#include "viewer/tuning.h"

#include <stdlib.h>

static const binding_context context = {"tessellation", 200, 1200};

/* Stands for a scene that cannot work with one value. */
static bool refuse_flat_ground(void *user, const terrain_settings *settings, terrain_error *error)
{
    (void)user;
    if (terrain_settings_get_number(settings, "surface.height_scale") != 0)
        return true;
    *error = (terrain_error){TERRAIN_ERROR_GRAPHICS, "Refused."};
    return false;
}

static tuning start(test_scratch *scratch, const char *text)
{
    static const char *assignments[] = {"tessellation.edge_pixels=32"};
    static command_line line = {.assignments = assignments, .assignment_count = 1};
    line.config = scratch_write_text(scratch, "a.ini", text);
    SDL_setenv("XDG_DATA_HOME", scratch->folder, 1);
    tuning self;
    terrain_error error;
    assert_ok(
        tuning_start(&self, &(tuning_desc){.line = &line, .apply = refuse_flat_ground}, &error),
        error);
    return self;
}

static bool reload(tuning *self, test_scratch *scratch, const char *text)
{
    terrain_error error;
    scratch_write_text(scratch, "a.ini", text);
    return tuning_load(self, self->file.path, GENERATED_MAP_KEY, &error);
}

static void press(tuning *self, SDL_Scancode key, bool backwards)
{
    terrain_error error;
    assert_ok(tuning_press(self, binding_for(key), backwards, &context, &error), error);
}

static void expect(const tuning *self, const char *name, const char *value)
{
    char text[64] = "";
    terrain_settings_get(self->current, name, text, sizeof text);
    assert_string_equal(text, value);
}

static void no_key_has_two_jobs(void **state)
{
    (void)state;
    static const SDL_Scancode moving[] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                          SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_E};
    for (size_t i = 0; i < binding_count; i++)
        assert_ptr_equal(binding_for(bindings[i].key), &bindings[i]);
    for (size_t i = 0; i < sizeof moving / sizeof *moving; i++)
        assert_null(binding_for(moving[i]));
}

static void every_key_gives_values_that_its_setting_takes(void **state)
{
    (void)state;
    terrain_error error;
    for (size_t i = 0; i < binding_count; i++) {
        const binding *key = &bindings[i];
        if (!key->setting)
            continue;
        terrain_settings *settings = terrain_settings_create(NULL, &error);
        assert_ok(scene_settings_add(settings, &error), error);
        int changes = 0;
        for (int presses = 0; presses < 160; presses++) {
            char before[64] = "", after[64] = "";
            terrain_settings_get(settings, key->setting, before, sizeof before);
            assert_ok(binding_apply(key, presses < 80, &context, settings, &error), error);
            terrain_settings_get(settings, key->setting, after, sizeof after);
            changes += strcmp(before, after) != 0;
        }
        assert_true(changes > 0);
        terrain_settings_destroy(settings);
    }
}

static void keys_step_from_the_value_in_force(void **state)
{
    tuning self = start(*state, "[tessellation]\nmax_error_pixels = 2.5\n[light]\nsun_azimuth = 0");
    press(&self, SDL_SCANCODE_B, false);
    expect(&self, "tessellation.backend", "vertex");
    press(&self, SDL_SCANCODE_R, false);
    expect(&self, "tessellation.max_error_pixels", "3");
    press(&self, SDL_SCANCODE_M, true);
    expect(&self, "tessellation.mode", "uniform");
    press(&self, SDL_SCANCODE_Y, false);
    expect(&self, "tessellation.far_distance", "unlimited");
    press(&self, SDL_SCANCODE_Y, true);
    expect(&self, "tessellation.far_distance", "100000");
    press(&self, SDL_SCANCODE_U, true);
    expect(&self, "light.sun_azimuth", "355");
    press(&self, SDL_SCANCODE_O, false);
    press(&self, SDL_SCANCODE_K, false);
    expect(&self, "scene.sea_level", "360");
    press(&self, SDL_SCANCODE_O, false);
    expect(&self, "scene.sea_level", "off");
    tuning_stop(&self);
}

static void a_reload_starts_from_the_defaults_and_keeps_overrides(void **state)
{
    tuning self = start(*state, "[tessellation]\nfar_distance = 900\n");
    press(&self, SDL_SCANCODE_F, false);
    press(&self, SDL_SCANCODE_M, false);
    assert_true(reload(&self, *state, "[tessellation]\nedge_pixels = 8\nmode = length\n"));
    expect(&self, "tessellation.far_distance", "unlimited");
    expect(&self, "tessellation.edge_pixels", "32");
    expect(&self, "debug.wireframe", "on");
    expect(&self, "tessellation.mode", "length");
    tuning_stop(&self);
}

static void broken_or_refused_settings_change_nothing(void **state)
{
    tuning self = start(*state, "[tessellation]\nfar_distance = 900\n");
    assert_false(reload(&self, *state, "[tessellation]\nfar_distance = 5\nmoed = length\n"));
    assert_false(reload(&self, *state, "[surface]\nheight_scale = 0\n"));
    expect(&self, "tessellation.far_distance", "900");
    expect(&self, "surface.height_scale", "1");
    tuning_stop(&self);
}

static void a_save_keeps_comments_and_is_not_taken_for_an_edit(void **state)
{
    tuning self = start(*state, "; Mine.\n[debug]\nwireframe = off\n");
    press(&self, SDL_SCANCODE_F, false);
    press(&self, SDL_SCANCODE_Z, false);
    terrain_error error;
    assert_ok(tuning_save(&self, self.file.path, &error), error);
    char *text = (char *)scratch_read(self.file.path, NULL);
    assert_non_null(strstr(text, "; Mine.\n[debug]\nwireframe = on\n"));
    assert_null(strstr(text, "freeze"));
    free(text);
    expect(&self, "debug.freeze", "on");
    for (int second = 0; second < 5; second++)
        assert_false(watch_poll(&self.file, second));
    assert_true(reload(&self, *state, "[debug]\nwireframe = off\n"));
    expect(&self, "debug.wireframe", "off");
    tuning_stop(&self);
}

static void only_import_settings_and_budgets_reopen_the_map(void **state)
{
    static const struct {
        const char *name, *value;
        bool reopens;
    } changes[] = {{"import.voids", "fill", true},   {"import.splat_1", "a.png", true},
                   {"streaming.ram_mb", "64", true}, {"streaming.gpu_mb", "64", true},
                   {"debug.view", "level", false},   {"streaming.uploads_per_frame", "2", false}};
    tuning self = start(*state, "");
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        terrain_error error;
        terrain_settings_copy(self.current, self.loaded);
        assert_ok(terrain_settings_set(self.current, changes[i].name, changes[i].value, &error),
                  error);
        assert_int_equal(tuning_needs_reopening(self.loaded, self.current), changes[i].reopens);
    }
    tuning_stop(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_has_two_jobs),
        cmocka_unit_test(every_key_gives_values_that_its_setting_takes),
        cmocka_unit_test(keys_step_from_the_value_in_force),
        cmocka_unit_test(a_reload_starts_from_the_defaults_and_keeps_overrides),
        cmocka_unit_test(broken_or_refused_settings_change_nothing),
        cmocka_unit_test(a_save_keeps_comments_and_is_not_taken_for_an_edit),
        cmocka_unit_test(only_import_settings_and_budgets_reopen_the_map),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
