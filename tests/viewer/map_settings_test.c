/* What describes one map stays with that map: the whole viewer, started again and again. */
#include "offscreen.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct viewer_run {
    test_scratch scratch;
    const char *first, *second, *file;
    const char *assignments[3];
    command_line line;
    viewer viewer;
} viewer_run;

static int prepare(void **state)
{
    static viewer_run self;
    scratch_create(&self.scratch);
    self.first = offscreen_write_map(&self.scratch, "first.r16", 20);
    self.second = offscreen_write_map(&self.scratch, "second.r16", 30);
    self.file = scratch_write_text(&self.scratch, "terrain.ini", "");
    *state = &self;
    return 0;
}

static int clean_up(void **state)
{
    viewer_run *self = *state;
    viewer_stop(&self->viewer);
    scratch_remove(&self->scratch);
    return 0;
}

/* `map` and `assignment` may be NULL. */
static void launch(viewer_run *self, const char **map, bool file_is_default, const char *assignment)
{
    static const char *generated = "generated:33";
    const char *given[] = {"look.style=plain", "scene.shadows=off", assignment};
    memcpy(self->assignments, given, sizeof given);
    self->line = (command_line){.config = self->file,
                                .operands = map ? map : &generated,
                                .operand_count = 1,
                                .assignments = self->assignments,
                                .assignment_count = assignment ? 3 : 2};
    offscreen_start(&self->viewer, &self->scratch, &self->line, file_is_default);
}

static void relaunch(viewer_run *self, const char **map, bool file_is_default,
                     const char *assignment)
{
    viewer_stop(&self->viewer);
    launch(self, map, file_is_default, assignment);
}

static void expect(const viewer_run *self, int32_t width, double spacing, double height_scale)
{
    const viewer *shown = &self->viewer;
    assert_ok(shown->overlay.error.code == TERRAIN_OK, shown->overlay.error);
    assert_int_equal(viewer_map_info(shown).width, width);
    assert_float_equal(viewer_map_info(shown).spacing_x, spacing, 0);
    assert_float_equal(terrain_settings_get_number(shown->tuning.current, "surface.height_scale"),
                       height_scale, 0);
}

static bool file_has(const viewer_run *self, const char *words)
{
    char *text = (char *)scratch_read(self->file, NULL);
    const bool found = strstr(text, words) != NULL;
    free(text);
    return found;
}

static void edit_file(viewer_run *self, const char *text)
{
    scratch_write_text(&self->scratch, "terrain.ini", text);
    assert_true(viewer_load_settings(&self->viewer, self->viewer.tuning.file.path, NULL));
    offscreen_finish_opening(&self->viewer);
}

static void saved_settings_follow_their_map_and_no_other(void **state)
{
    viewer_run *self = *state;
    launch(self, &self->first, true, "import.cell_size=2");
    offscreen_press(&self->viewer, SDL_SCANCODE_H);
    offscreen_press(&self->viewer, SDL_SCANCODE_F);
    offscreen_press(&self->viewer, SDL_SCANCODE_F5);
    expect(self, 20, 2, 1.25);
    assert_true(file_has(self, "wireframe = on"));
    assert_false(file_has(self, "cell_size") || file_has(self, "height_scale"));
    offscreen_drop(&self->viewer, self->second, NULL);
    expect(self, 30, 1, 1);

    relaunch(self, &self->second, true, NULL);
    expect(self, 30, 1, 1);
    offscreen_drop(&self->viewer, scratch_path(&self->scratch, "./first.r16"), NULL);
    expect(self, 20, 2, 1.25);

    relaunch(self, &self->first, true, "import.cell_size=auto");
    expect(self, 20, 1, 1.25);
}

static void a_chosen_file_describes_only_the_map_that_it_came_with(void **state)
{
    viewer_run *self = *state;
    scratch_write_text(&self->scratch, "terrain.ini", "[import]\ncell_size = 7\n");
    launch(self, &self->first, false, "import.cell_size=8");
    offscreen_press(&self->viewer, SDL_SCANCODE_H);
    offscreen_press(&self->viewer, SDL_SCANCODE_F5);
    assert_true(file_has(self, "cell_size = 8") && file_has(self, "height_scale = 1.25"));

    offscreen_drop(&self->viewer, self->second, NULL);
    offscreen_press(&self->viewer, SDL_SCANCODE_F5);
    assert_true(file_has(self, "cell_size = 8"));
    edit_file(self, "[import]\ncell_size = 8\n[debug]\nwireframe = on\n");
    expect(self, 30, 1, 1);
    edit_file(self, "[import]\ncell_size = 9\n");
    expect(self, 30, 9, 1);
}

static void settings_given_with_no_map_wait_for_the_first(void **state)
{
    viewer_run *self = *state;
    launch(self, NULL, true, "import.cell_size=2");
    offscreen_drop(&self->viewer, self->first, NULL);
    expect(self, 20, 2, 1);
    offscreen_drop(&self->viewer, self->second, NULL);
    expect(self, 30, 1, 1);
}

static void an_edit_mends_the_map_that_failed(void **state)
{
    viewer_run *self = *state;
    launch(self, &self->first, true, NULL);
    uint8_t oblong[2 * 10 * 7];
    memset(oblong, 1, sizeof oblong);
    offscreen_drop(&self->viewer, scratch_write(&self->scratch, "a.r16", oblong, sizeof oblong),
                   NULL);
    assert_non_null(strstr(self->viewer.overlay.error.message, "raw_size"));
    edit_file(self, "[import]\nraw_size = 10 x 7\n");
    expect(self, 10, 1, 1);
    offscreen_drop(&self->viewer, self->first, NULL);
    expect(self, 20, 1, 1);
}

#define VIEWER_TEST(test) cmocka_unit_test_setup_teardown(test, prepare, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(saved_settings_follow_their_map_and_no_other),
        VIEWER_TEST(a_chosen_file_describes_only_the_map_that_it_came_with),
        VIEWER_TEST(settings_given_with_no_map_wait_for_the_first),
        VIEWER_TEST(an_edit_mends_the_map_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
