/* The tools, the work that they leave, and what is drawn round the map. The viewer runs offscreen.
 */
#include "offscreen.h"
#include "support/test.h"
#include "viewer/panels.h"

#include <SDL.h>
#include <math.h>

enum {
    PIXELS = 96 * 64
};

static test_scratch scratch;
static const terrain_shape_point middle = {20, 257, 20};

static int start(void **state)
{
    static const char *map[1], *light[] = {"look.style=plain", "import.height_unit=metres"};
    static const command_line line = {
        .operands = map, .operand_count = 1, .assignments = light, .assignment_count = 2};
    static viewer self;
    scratch_create(&scratch);
    map[0] = offscreen_write_map(&scratch, "level.r16", 41);
    offscreen_start(&self, &scratch, &line, false);
    self.editor.brush.radius = 4;
    *state = &self;
    return 0;
}

static int stop(void **state)
{
    viewer_stop(*state);
    scratch_remove(&scratch);
    return 0;
}

/* Above the level ground. NaN in a hole. */
static float rise_at(const viewer *self, double x, double z)
{
    float height = 0;
    return terrain_height_at(self->shown->map.world, x, z, TERRAIN_WAIT, &height, NULL) ==
                   TERRAIN_GROUND
               ? height - 257
               : NAN;
}

static void click(viewer *self, terrain_shape_point at)
{
    terrain_error error;
    assert_ok(editor_press(&self->editor, at, &error), error);
    editor_release(&self->editor);
}

static void a_drag_leaves_no_gaps_and_is_one_undo(void **state)
{
    viewer *self = *state;
    editor_choose(&self->editor, TOOL_RAISE);
    assert_true(editor_press(&self->editor, (terrain_shape_point){5, 257, 20}, NULL));
    assert_true(editor_move(&self->editor, (terrain_shape_point){35, 257, 20}, NULL));
    editor_release(&self->editor);
    for (int x = 5; x <= 35; x++)
        assert_true(rise_at(self, x, 20) > 1);
    viewer_undo(self, false);
    for (int x = 5; x <= 35; x++)
        assert_true(fabsf(rise_at(self, x, 20)) < 0.01f);
}

static void each_brush_changes_what_it_is_for(void **state)
{
    viewer *self = *state;
    for (int tool = TOOL_RAISE; tool <= TOOL_PLANTS; tool++) {
        uint64_t revision = self->revision;
        terrain_area area;
        terrain_poll_changed_areas(self->editor.world, &revision, TERRAIN_CHANGE_ANY, &area, 1);
        editor_choose(&self->editor, (editor_tool)tool);
        click(self, middle);
        const uint32_t change = tool <= TOOL_HOLE   ? TERRAIN_CHANGE_SURFACE
                                : tool <= TOOL_TINT ? TERRAIN_CHANGE_PAINT
                                                    : TERRAIN_CHANGE_PLANTS;
        assert_int_equal(
            terrain_poll_changed_areas(self->editor.world, &revision, change, &area, 1), 1);
        assert_int_equal(isnan(rise_at(self, 20, 20)) != 0, tool >= TOOL_HOLE);
    }
    assert_true(terrain_revert(self->editor.world, NULL, NULL));
}

static void a_pad_is_clicked_dragged_and_removed(void **state)
{
    viewer *self = *state;
    editor *tool = &self->editor;
    editor_choose(tool, TOOL_PAD);
    tool->shape.shoulder = 1;
    click(self, (terrain_shape_point){5, 260, 5});
    click(self, (terrain_shape_point){15, 260, 5});
    click(self, (terrain_shape_point){5, 260, 15});
    assert_float_equal(rise_at(self, 7, 7), 3, 0.01f);
    assert_true(fabsf(rise_at(self, 6, 25)) < 0.01f);
    editor_grab(tool, tool->selected, 2);
    assert_true(editor_move(tool, (terrain_shape_point){5, 257, 38}, NULL));
    assert_float_equal(rise_at(self, 6, 25), 2, 0.01f);
    offscreen_press(self, SDL_SCANCODE_DELETE);
    assert_true(fabsf(rise_at(self, 7, 7)) < 0.01f);
}

static void a_point_is_inserted_and_removed(void **state)
{
    viewer *self = *state;
    editor *tool = &self->editor;
    editor_choose(tool, TOOL_ROAD);
    tool->shape.width = 4;
    click(self, (terrain_shape_point){2, 260, 20});
    click(self, (terrain_shape_point){38, 260, 20});
    click(self, (terrain_shape_point){38, 260, 38});
    offscreen_press(self, SDL_SCANCODE_BACKSPACE);
    assert_true(fabsf(rise_at(self, 38, 36)) < 0.01f);

    /* The dot between the two points is in the middle of the window. */
    camera_place(&self->camera, (double[]){20, 280, 21}, (double[]){20, 260, 20});
    self->input.cursor = (ui_point){48, 32};
    viewer_use_tool(self, &(SDL_Event){.type = SDL_MOUSEBUTTONDOWN});
    assert_true(editor_move(tool, (terrain_shape_point){20, 257, 5}, NULL));
    editor_release(tool);
    assert_int_equal(tool->shape.point_count, 3);
    assert_true(tool->points[1].z == 5 && fabsf(rise_at(self, 20, 20)) < 0.01f);
    offscreen_press(self, SDL_SCANCODE_BACKSPACE);
    assert_float_equal(rise_at(self, 20, 20), 3, 0.01f);
    viewer_undo(self, false);
    assert_int_equal(tool->shape.point_count, 3);
    viewer_undo(self, false);
    assert_int_equal(tool->shape.point_count, 2);
    for (int i = 0; i < 3; i++)
        offscreen_press(self, SDL_SCANCODE_BACKSPACE);
    assert_int_equal(terrain_list_shapes(tool->world, NULL, 0), 0);
}

/* Redraws from `eye`, and counts the pixels that pass the test. */
static int count_pixels(viewer *self, const double eye[3], bool (*test)(const uint8_t *rgba))
{
    camera_place(&self->camera, eye, (double[]){20, 257, 20});
    self->cut = true;
    offscreen_finish_opening(self);
    gl_target target;
    assert_true(gl_target_create(&target, &(gl_target_desc){.width = 96, .height = 64}, NULL));
    scene_frame frame = {.field_of_view = CAMERA_FIELD_OF_VIEW,
                         .width = 96,
                         .height = 64,
                         .update_flags = TERRAIN_UPDATE_SETTLE,
                         .framebuffer = target.framebuffer,
                         .plinth = true,
                         .undersides = self->work.may_have_holes};
    memcpy(frame.eye, eye, sizeof frame.eye);
    camera_target(&self->camera, frame.target);
    assert_true(scene_draw(self->scene, &frame, NULL));
    viewer_draw_outlines(self);
    uint8_t rgba[4 * PIXELS];
    assert_true(gl_target_read(&target, rgba, NULL));
    gl_target_destroy(&target);
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += test(rgba + 4 * i);
    return count;
}

static bool is_stripe(const uint8_t *rgba)
{
    return rgba[0] > rgba[1] + 50 && rgba[2] > rgba[1] + 30;
}

static bool is_earth(const uint8_t *rgba)
{
    return rgba[0] > rgba[1] + 5 && rgba[1] > rgba[2] + 5;
}

static bool is_outline(const uint8_t *rgba)
{
    return rgba[0] == 0xff && rgba[1] == 0xd0 && rgba[2] == 0x70;
}

static void the_map_has_sides_and_its_voids_are_striped(void **state)
{
    viewer *self = *state;
    const double above[3] = {20, 290, 21}, beside[3] = {20, 270, 90};
    editor_choose(&self->editor, TOOL_HOLE);
    assert_true(count_pixels(self, beside, is_earth) > 300);
    assert_int_equal(count_pixels(self, above, is_stripe) + count_pixels(self, above, is_earth), 0);
    click(self, middle);
    assert_true(count_pixels(self, above, is_stripe) > 10);
    /* This view leaves by the far side before it meets the floor. */
    assert_true(count_pixels(self, (double[]){20, 262, 32}, is_stripe) > 10);
    viewer_undo(self, false);
}

static void a_void_in_a_hillside_shows_no_sky(void **state)
{
    viewer *self = *state;
    editor *tool = &self->editor;
    const double eye[3] = {20, 259, 40};
    editor_choose(tool, TOOL_RAISE);
    tool->brush.radius = 10;
    tool->metres = 12;
    click(self, middle);
    self->work.may_have_holes = true;
    assert_int_equal(count_pixels(self, eye, is_stripe), 0);
    /* It is above the eye, so the view through it meets neither floor nor sides. */
    editor_choose(tool, TOOL_HOLE);
    tool->brush.radius = 1.5;
    click(self, (terrain_shape_point){20, 263, 26.5});
    assert_true(count_pixels(self, eye, is_stripe) > 10);
    self->work.may_have_holes = false;
    assert_int_equal(count_pixels(self, eye, is_stripe), 0);
    assert_true(terrain_revert(tool->world, NULL, NULL));
    tool->brush.radius = 4;
    tool->metres = 2;
}

static void a_line_is_drawn_with_and_without_tessellation(void **state)
{
    viewer *self = *state;
    const double above[3] = {20, 257 + 32 / tan(M_PI / 6), 20.5}; /* A metre is a pixel. */
    editor_choose(&self->editor, TOOL_RULER);
    click(self, (terrain_shape_point){5, 257, 20.3});
    click(self, (terrain_shape_point){35, 257, 20.3});
    assert_in_range(count_pixels(self, above, is_outline), 56, 66);
    viewer_set(self, "tessellation.backend", "vertex");
    assert_in_range(count_pixels(self, above, is_outline), 28, 32);
}

static void unsaved_work_outlives_reopening_and_holds_up_another_map(void **state)
{
    viewer *self = *state;
    editor_choose(&self->editor, TOOL_RAISE);
    click(self, middle);
    const opening *before = self->shown;
    viewer_set(self, "streaming.ram_mb", "64");
    offscreen_finish_opening(self);
    assert_ptr_not_equal(self->shown, before);
    assert_float_equal(rise_at(self, 20, 20), 2, 0.01f);
    assert_string_equal(SDL_GetWindowTitle(self->window.handle), "*level.r16 - terrain");

    const char *other = offscreen_write_map(&scratch, "other.r16", 20);
    for (int discard = 0; discard < 2; discard++) {
        offscreen_push_drop(other, NULL);
        while (self->question != QUESTION_UNSAVED)
            assert_true(viewer_step(self) && viewer_map_info(self).width == 41);
        if (discard)
            viewer_leave_work(self);
        else
            viewer_cancel_question(self);
        offscreen_finish_opening(self);
        assert_int_equal(viewer_map_info(self).width, discard ? 20 : 41);
    }
    assert_false(work_is_unsaved(&self->work));
}

static void every_default_that_the_panel_resets_to_is_the_real_one(void **state)
{
    viewer *self = *state;
    terrain_settings *defaults = command_line_settings(&(command_line){0}, NULL);
    assert_true(self->setting_count > 100);
    for (size_t i = 0; i < self->setting_count; i++) {
        char value[256];
        terrain_settings_get(defaults, self->setting_list[i].name, value, sizeof value);
        assert_string_equal(value, self->setting_list[i].initial);
    }
    assert_false(
        terrain_settings_describe(defaults, self->setting_count, self->setting_list, NULL));
    terrain_settings_destroy(defaults);
}

static void settings_show_their_units(void **state)
{
    static const char *const wanted[][2] = {
        {"plants.wind", "m/s"},       {"plants.wind_from", "degrees"},
        {"light.haze", "per km"},     {"plant1.density", "per m\xc2\xb2"},
        {"import.height_range", "m"}, {"look.texture_size", "texels"},
        {"surface.height_scale", ""}, {"tessellation.relief_coarsening", ""},
        {"plants.memory_mb", "MiB"},  {"tessellation.far_distance", "m"}};
    const viewer *self = *state;
    size_t found = 0;
    for (size_t i = 0; i < self->setting_count; i++)
        for (size_t j = 0; j < SDL_arraysize(wanted); j++)
            if (strcmp(self->setting_list[i].name, wanted[j][0]) == 0) {
                assert_string_equal(setting_unit(&self->setting_list[i]), wanted[j][1]);
                found++;
            }
    assert_int_equal(found, SDL_arraysize(wanted));
}

static void the_palette_shows_the_layers_own_pixels(void **state)
{
    viewer *self = *state;
    uint8_t given[4] = {200, 40, 10, 0}, rgba[16 * 16 * 4];
    const terrain_layer_textures textures = {
        .size = sizeof textures, .width = 1, .height = 1, .colour = given};
    assert_true(terrain_look_set_textures(scene_renderer(self->scene), 2, &textures, NULL));
    assert_true(terrain_layer_picture(self->editor.world, 2, 16, rgba, NULL));
    assert_memory_equal(rgba + sizeof rgba - 4, ((uint8_t[]){200, 40, 10, 255}), 4);
    assert_false(terrain_layer_picture(self->editor.world, 33, 16, rgba, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_leaves_no_gaps_and_is_one_undo),
        cmocka_unit_test(each_brush_changes_what_it_is_for),
        cmocka_unit_test(a_pad_is_clicked_dragged_and_removed),
        cmocka_unit_test(a_point_is_inserted_and_removed),
        cmocka_unit_test(the_map_has_sides_and_its_voids_are_striped),
        cmocka_unit_test(a_void_in_a_hillside_shows_no_sky),
        cmocka_unit_test(a_line_is_drawn_with_and_without_tessellation),
        cmocka_unit_test(unsaved_work_outlives_reopening_and_holds_up_another_map),
        cmocka_unit_test(every_default_that_the_panel_resets_to_is_the_real_one),
        cmocka_unit_test(settings_show_their_units),
        cmocka_unit_test(the_palette_shows_the_layers_own_pixels),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
