/* The whole viewer, offscreen, with a map on the server that test_programs.py has started.
 * Arguments: the map's URL; the same on a server so slow that no tile will ever come; the map's
 * file; and another map to put in its place. */
#include "../viewer/offscreen.h"
#include "support/test.h"

#include <SDL.h>
#include <stdio.h>

static test_scratch scratch;
static const char *url, *endless_url, *served_file, *next_file;

static viewer *start(const char **map)
{
    static const char *light[] = {"look.style=plain", "scene.shadows=off", "scene.plants=off",
                                  "tessellation.max_error_pixels=16"};
    static command_line line = {.operand_count = 1, .assignments = light, .assignment_count = 4};
    static viewer self;
    line.operands = map;
    offscreen_start(&self, &scratch, &line, false);
    return &self;
}

static void click(viewer *self)
{
    self->input.cursor = (ui_point){48, 50};
    for (Uint32 type = SDL_MOUSEBUTTONDOWN; type <= SDL_MOUSEBUTTONUP; type++)
        viewer_use_tool(self, &(SDL_Event){.type = type});
}

/* Anything that waited for a tile would hang. */
static void nothing_waits_for_the_server(void **state)
{
    (void)state;
    viewer *self = start(&endless_url);
    assert_string_equal(SDL_GetWindowTitle(self->window.handle), "map - terrain");
    offscreen_press(self, SDL_SCANCODE_HOME);
    viewer_copy_coordinate(self, false);
    editor_choose(&self->editor, TOOL_RULER);
    click(self);
    click(self);
    assert_int_equal(self->editor.ruler_points, 2);
    editor_choose(&self->editor, TOOL_RAISE);
    click(self);
    assert_false(work_is_unsaved(&self->work));
    assert_true(self->frames_drawn > 0 && self->thumbnails.overview);
    assert_true(viewer_map_info(self).tiles_pending > 0);
    viewer_stop(self);
}

static void tools_work_once_the_ground_has_come(void **state)
{
    (void)state;
    viewer *self = start(&url);
    editor_choose(&self->editor, TOOL_RAISE);
    while (!work_is_unsaved(&self->work)) {
        click(self);
        offscreen_finish_opening(self);
    }
    while (self->thumbnails.view)
        offscreen_finish_opening(self);
    assert_int_equal(self->overlay.error.code, TERRAIN_OK);
    work_abandon(&self->work);
    viewer_stop(self);
}

static void a_map_that_changes_is_opened_again(void **state)
{
    (void)state;
    viewer *self = start(&url);
    const int32_t width = viewer_map_info(self).width;
    assert_int_equal(rename(next_file, served_file), 0);
    assert_true(terrain_world_set_focus(self->shown->map.world, 1, 0, 0, 1e6, NULL));
    while (viewer_map_info(self).width == width)
        offscreen_finish_opening(self);
    assert_false(viewer_map_info(self).file_changed);
    viewer_stop(self);
}

int main(int count, char **arguments)
{
    if (count != 5)
        return 2;
    url = arguments[1];
    endless_url = arguments[2];
    served_file = arguments[3];
    next_file = arguments[4];
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_waits_for_the_server),
                                       cmocka_unit_test(tools_work_once_the_ground_has_come),
                                       cmocka_unit_test(a_map_that_changes_is_opened_again)};
    scratch_create(&scratch);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_remove(&scratch);
    return failures;
}
