/* Rectangles of heights and of samples. */
#include "unit/world/reference_surface.h"
#include "unit/world/watched_world.h"

enum {
    SIDE = 150
};

static float heights[SIDE * SIDE];
static uint8_t holes[SIDE * SIDE];

static terrain_heightfield field_at(double x, double z, double step_x, double step_z)
{
    return (terrain_heightfield){
        sizeof(terrain_heightfield), x, z, step_x, step_z, SIDE, SIDE, heights, holes};
}

static void heightfields_sample_the_surface(void **state)
{
    (void)state;
    const terrain_heightfield fields[] = {field_at(0, 0, 0, 0), field_at(-20.3, -9, 6.37, 2.11),
                                          field_at(390, 210, 0.1, 0.1), field_at(1e6, 5, 1, 400)};
    terrain_world *world = make_awkward_world(259, SIDE);
    configure(world, surface_kinds[4]);
    reference surface = reference_of(world);
    for (size_t k = 0; k < TRN_COUNT(fields); k++) {
        const terrain_heightfield *field = &fields[k];
        assert_int_equal(terrain_read_heightfield(world, field, TERRAIN_WAIT), TERRAIN_GROUND);
        for (int32_t j = 0; j < SIDE; j++)
            for (int32_t i = 0; i < SIDE; i++) {
                const double x = field->x + i * (k == 0 ? surface.spacing_x : field->step_x);
                const double z = field->z + j * (k == 0 ? surface.spacing_z : field->step_z);
                assert_near(heights[j * SIDE + i],
                            reference_height(&surface, trn_fclamp(x, 0, surface.extent_x),
                                             trn_fclamp(z, 0, surface.extent_z)),
                            1e-4);
                assert_int_equal(holes[j * SIDE + i], !reference_covers(&surface, x, z) ||
                                                          reference_hole(&surface, x, z));
            }
    }
    reference_free(&surface);
    terrain_world_destroy(world);
}

static void senseless_heightfields_are_refused(void **state)
{
    (void)state;
    terrain_heightfield fields[] = {field_at(NAN, 0, 1, 1),   field_at(0, 0, -1, 1),
                                    field_at(0, 0, 1, 1e308), field_at(0, 0, 1, 1),
                                    field_at(0, 0, 1, 1),     field_at(0, 0, 1, 1)};
    fields[3].width = 0;
    fields[4].heights = NULL;
    fields[5].size = 0;
    terrain_world *world = make_awkward_world(2, 2);
    for (size_t i = 0; i < TRN_COUNT(fields); i++)
        assert_int_equal(terrain_read_heightfield(world, &fields[i], TERRAIN_WAIT),
                         TERRAIN_INVALID);
    assert_int_equal(terrain_read_heightfield(world, NULL, TERRAIN_WAIT), TERRAIN_INVALID);
    terrain_world_destroy(world);
}

static void heightfields_say_why_they_are_estimates(void **state)
{
    (void)state;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    const terrain_heightfield field = field_at(100, 100, 1, 1);
    w->broken = trn_tile_id(trn_height_key(0, 1, 1));
    assert_int_equal(terrain_read_heightfield(w->world, &field, TERRAIN_NO_WAIT),
                     TERRAIN_NOT_LOADED);
    assert_int_equal(w->read_count, 0);
    run_jobs(w);
    assert_int_equal(terrain_read_heightfield(w->world, &field, TERRAIN_NO_WAIT),
                     TERRAIN_UNREADABLE);
    assert_true(heights[0] == watched_height(100, 100));
    w->broken = 0;
    assert_int_equal(terrain_read_heightfield(w->world, &field, TERRAIN_WAIT), TERRAIN_GROUND);
    assert_true(heights[SIDE * SIDE - 1] == watched_height(249, 249));
    watched_destroy(w);
}

static void a_field_wider_than_the_cache_loads_each_tile_once(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, DEFERRED_JOBS);
    const terrain_heightfield field = field_at(1, 1, 128, 0.5);
    assert_int_equal(terrain_read_heightfield(w->world, &field, TERRAIN_WAIT), TERRAIN_GROUND);
    assert_int_equal(w->read_count, SIDE);
    watched_destroy(w);
}

static void samples_come_back_as_they_were_given(void **state)
{
    (void)state;
    terrain_error error;
    test_map map = rough_map(257, 300);
    cut_disc(&map, 128, 128, 5);
    const terrain_source source = callback_source(&map);
    terrain_world *world = make_world(&source, "[surface]\nheight_scale = 3", NULL);
    const terrain_rect rects[] = {{0, 0, 129, 129},   {100, 100, SIDE, SIDE}, {256, 299, 1, 1},
                                  {128, 128, 1, 130}, {127, 256, 130, 44},    {257, 0, 0, 9}};
    for (size_t k = 0; k < TRN_COUNT(rects); k++) {
        const terrain_rect rect = rects[k];
        memset(holes, 7, sizeof holes);
        assert_ok(terrain_read_samples(world, rect, heights, holes, &error), error);
        for (int32_t i = 0; i < rect.width * rect.height; i++) {
            const float given =
                *map_at(&map, rect.column + i % rect.width, rect.row + i / rect.width);
            assert_int_equal(holes[i], isnan(given) != 0);
            assert_true(holes[i] ? isfinite(heights[i]) : heights[i] == given);
        }
    }
    const terrain_rect off[] = {
        {-1, 0, 2, 2}, {256, 0, 2, 2}, {0, 0, 2, -2}, {0, INT32_MAX, 1, INT32_MAX}};
    for (size_t k = 0; k < TRN_COUNT(off); k++) {
        assert_false(terrain_read_samples(world, off[k], heights, NULL, &error));
        assert_non_null(strstr(error.message, "257 x 300"));
    }
    terrain_world_destroy(world);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heightfields_sample_the_surface),
        cmocka_unit_test(senseless_heightfields_are_refused),
        cmocka_unit_test(heightfields_say_why_they_are_estimates),
        cmocka_unit_test(a_field_wider_than_the_cache_loads_each_tile_once),
        cmocka_unit_test(samples_come_back_as_they_were_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
