/* A callback's blocks hold estimates of their error. On natural ground those keep the mesh within
 * max_error_pixels, with few more triangles than the same heights need when they are baked. */
#include "render/rig/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/import.h>

#include "support/mesh_error.h"

enum {
    VIEWS = 5
};

/* In shares of the map's side. Heights are above the ground. */
static const double views[VIEWS][2][3] = {{{0.396, 0.002, 0.396}, {0.438, 0, 0.438}},
                                          {{0.1, 0.001, 0.1}, {0.6, 0, 0.6}},
                                          {{0.5, 0.01, 0.9}, {0.5, 0, 0.3}},
                                          {{0.9, 0.09, 0.2}, {0.3, 0, 0.6}},
                                          {{-0.5, 0.6, 0.5}, {0.5, 0, 0.5}}};

static bool read_array(void *user, const terrain_lattice *lattice, float *heights,
                       terrain_error *error)
{
    (void)error;
    const terrain_source *array = user;
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++)
            *heights++ = array->heights[lattice->rows[j] * array->width + lattice->columns[i]];
    return true;
}

static void take_view(rig *self, int view, double side)
{
    double points[2][3];
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = views[view][i][axis] * side;
        points[i][1] += rig_ground(self, fmax(points[i][0], 0), points[i][2]);
    }
    self->camera.width = 800;
    self->camera.height = 450;
    rig_look(self, points[0], points[1], 60);
    rig_settle(self);
    assert_false(rig_stats(self).budget_bound);
}

static mesh_error_result measure(rig *self, const surface_grid *grid)
{
    terrain_error error;
    mesh_error *meter = mesh_error_create(grid, &self->camera);
    assert_non_null(meter);
    assert_ok(terrain_view_capture(self->view, NULL, mesh_error_add, meter, &error), error);
    const mesh_error_result result = mesh_error_take(meter);
    mesh_error_destroy(meter);
    return result;
}

static void compare(terrain_source *array)
{
    terrain_source callback = *array;
    callback.heights = NULL;
    callback.read = read_array;
    callback.user = array;
    rig baked, streamed;
    rig_open(&baked, array, "tessellation.cull_hidden=off", NULL);
    rig_open(&streamed, &callback, "tessellation.cull_hidden=off", NULL);
    terrain_error error;
    surface_grid grid;
    assert_ok(surface_grid_read(&grid, baked.world, 1, NULL, 0, &error), error);
    const double side = (array->width - 1) * array->spacing_x;
    const double limit =
        terrain_settings_get_number(baked.settings, "tessellation.max_error_pixels");
    for (int view = 0; view < VIEWS; view++) {
        take_view(&baked, view, side);
        take_view(&streamed, view, side);
        const mesh_error_result result = measure(&streamed, &grid);
        const double ratio = (double)result.triangles / (double)rig_capture(&baked, false)->count;
        print_message("99.9%% %.2f, maximum %.2f; %d triangles, %.2f times the baked\n",
                      result.percentile, result.maximum, (int)result.triangles, ratio);
        assert_true(result.points > 10000 && result.uncovered == 0);
        assert_true(result.percentile <= limit && result.maximum <= 2.5 * limit);
        assert_true(ratio < 1.25);
    }
    surface_grid_free(&grid);
    rig_close(&streamed);
    rig_close(&baked);
}

/* Destroys the world. */
static void compare_heights_of(terrain_world *world)
{
    terrain_error error;
    TERRAIN_DECLARE(terrain_world_info, info);
    assert_ok(terrain_world_get_info(world, &info, &error), error);
    float *heights = malloc((size_t)info.width * (size_t)info.height * sizeof *heights);
    assert_non_null(heights);
    const terrain_rect whole = {0, 0, info.width, info.height};
    assert_ok(terrain_read_samples(world, whole, heights, NULL, &error), error);
    terrain_world_destroy(world);
    terrain_source array = {.size = sizeof array,
                            .width = info.width,
                            .height = info.height,
                            .spacing_x = info.spacing_x,
                            .spacing_z = info.spacing_z,
                            .heights = heights};
    compare(&array);
    free(heights);
}

static void on_the_generated_world(void **state)
{
    (void)state;
    terrain_error error;
    TERRAIN_DECLARE(terrain_source, source);
    terrain_generator *generator = terrain_generator_create(2049, 1, NULL, &source, &error);
    assert_ok(generator, error);
    const terrain_world_desc desc = {.size = sizeof desc, .source = &source};
    terrain_world *world = terrain_world_create(&desc, &error);
    assert_ok(world, error);
    compare_heights_of(world);
    terrain_generator_destroy(generator);
}

static void on_the_survey(const char *path)
{
    terrain_error error;
    const terrain_import_desc desc = {.size = sizeof desc, .paths = &path, .path_count = 1};
    terrain_world *world = terrain_import_open(&desc, &error);
    assert_ok(world, error);
    compare_heights_of(world);
}

static void on_surveyed_hills(void **state)
{
    (void)state;
    on_the_survey(SOURCE_DIR "/data/jacksboro.tif");
}

/* The map is no part of the project, so this is skipped unless TERRAIN_TEST_DATA is set. */
static void on_a_surveyed_canyon(void **state)
{
    (void)state;
    const char *data = getenv("TERRAIN_TEST_DATA");
    if (!data || !*data)
        skip();
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/bench/canyon_4097.tif", data);
    on_the_survey(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_generated_world),
        cmocka_unit_test(on_surveyed_hills),
        cmocka_unit_test(on_a_surveyed_canyon),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
