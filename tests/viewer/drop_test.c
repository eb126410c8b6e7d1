/* Dropped files, which xdotool cannot make: the whole viewer runs offscreen, on pushed events. */
#include "offscreen.h"
#include "support/test.h"

#include <SDL.h>

#define ODD_NAME "höhe 地形 " SCRATCH_QUOTED("1") ".r16"

static test_scratch scratch;

static int start(void **state)
{
    static const char *map[] = {"generated:33"};
    static const char *light[] = {"look.style=plain", "scene.shadows=off", "scene.plants=off"};
    static const command_line line = {
        .operands = map, .operand_count = 1, .assignments = light, .assignment_count = 3};
    static viewer self;
    scratch_create(&scratch);
    offscreen_start(&self, &scratch, &line, false);
    *state = &self;
    return 0;
}

static int stop(void **state)
{
    viewer_stop(*state);
    scratch_remove(&scratch);
    return 0;
}

static void a_dropped_map_opens(void **state)
{
    viewer *self = *state;
    offscreen_drop(self, offscreen_write_map(&scratch, ODD_NAME, 40), NULL);
    assert_int_equal(viewer_map_info(self).width, 40);
    assert_string_equal(SDL_GetWindowTitle(self->window.handle), ODD_NAME " - terrain");
    assert_true(self->camera.eye[1] > viewer_map_info(self).max_height);
}

static void a_bad_file_shows_its_error_and_keeps_the_map(void **state)
{
    viewer *self = *state;
    const terrain_world *before = self->shown->map.world;
    offscreen_drop(self, scratch_write_text(&scratch, "notes.tif", "Not a picture."), NULL);
    assert_non_null(strstr(self->overlay.error.message, "notes.tif"));
    offscreen_drop(self, scratch_write_text(&scratch, "bad.ini", "[debug]\nwirefram = on\n"),
                   offscreen_write_map(&scratch, "good.r16", 20));
    assert_non_null(strstr(self->overlay.error.message, "wireframe"));
    assert_int_not_equal(self->overlay.error.code, TERRAIN_OK);
    assert_ptr_equal(self->shown->map.world, before);
}

static void files_dropped_together_make_a_mosaic(void **state)
{
    viewer *self = *state;
    offscreen_drop(self, offscreen_write_map(&scratch, "N46E007.hgt", 1201),
                   offscreen_write_map(&scratch, "N46E008.hgt", 1201));
    assert_int_equal(viewer_map_info(self).width, 2401);
    assert_int_equal(self->overlay.error.code, TERRAIN_OK);

    viewer_write_readout(self, 0.01);
    assert_non_null(strstr(self->overlay.statistics, "257.0 m at east 8.0"));
    assert_non_null(strstr(self->overlay.statistics, "north 46.5"));
}

static void escape_cancels_an_opening(void **state)
{
    viewer *self = *state;
    const terrain_world *before = self->shown->map.world;
    offscreen_push_drop(offscreen_write_map(&scratch, "large.r16", 2000), NULL);
    assert_true(viewer_step(self));
    assert_non_null(self->busy);
    offscreen_press(self, SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(self->shown->map.world, before);
    assert_string_equal(self->overlay.notice, "Cancelled large.r16");
}

static void the_later_of_two_drops_wins(void **state)
{
    viewer *self = *state;
    offscreen_push_drop(offscreen_write_map(&scratch, "first.r16", 500), NULL);
    assert_true(viewer_step(self));
    offscreen_drop(self, offscreen_write_map(&scratch, "second.r16", 30), NULL);
    assert_int_equal(viewer_map_info(self).width, 30);
}

static void dropped_settings_reopen_the_map_and_are_watched(void **state)
{
    viewer *self = *state;
    offscreen_drop(self, offscreen_write_map(&scratch, "map.r16", 30), NULL);
    offscreen_drop(self, scratch_write_text(&scratch, "mine.INI", "[import]\ncell_size = 7\n"),
                   NULL);
    assert_true(viewer_map_info(self).spacing_x == 7);

    self->camera.eye[0] = 12;
    self->overlay.notice[0] = '\0';
    scratch_write_text(&scratch, "mine.INI", "[import]\ncell_size = 7\n[streaming]\nram_mb = 32\n");
    while (!strstr(self->overlay.notice, "Opened"))
        assert_true(viewer_step(self) && self->overlay.error.code == TERRAIN_OK);
    assert_true(self->camera.eye[0] == 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_map_opens),
        cmocka_unit_test(a_bad_file_shows_its_error_and_keeps_the_map),
        cmocka_unit_test(files_dropped_together_make_a_mosaic),
        cmocka_unit_test(escape_cancels_an_opening),
        cmocka_unit_test(the_later_of_two_drops_wins),
        cmocka_unit_test(dropped_settings_reopen_the_map_and_are_watched),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
