/* What becomes of voids. */
#include <math.h>
#include <stdlib.h>

#include "unit/store/pyramid_oracle.h"

static const float slope = 0.5F;

/* A seabed, so that a fill that leans towards 0 shows. */
static test_map sloping_map(int32_t width, int32_t height)
{
    const test_map map = flat_map(width, height);
    for (int32_t row = 0; row < height; row++)
        for (int32_t column = 0; column < width; column++)
            *map_at(&map, column, row) = -5000 + slope * (float)column + slope / 2 * (float)row;
    return map;
}

static float steepest_step(const test_map *map)
{
    float steepest = 0;
    for (int32_t row = 1; row < map->height; row++)
        for (int32_t column = 1; column < map->width; column++) {
            const float *at = map_at(map, column, row);
            steepest =
                fmaxf(steepest, fmaxf(fabsf(at[0] - at[-1]), fabsf(at[0] - at[-map->width])));
        }
    return steepest;
}

/* Voids of many sizes: on coarse lattice points, across groups, and over a corner of the map. */
static test_map holed_slope(void)
{
    test_map map = sloping_map(1100, 700);
    cut_disc(&map, 512, 400, 230);
    cut_disc(&map, 1099, 0, 120);
    cut_disc(&map, 128, 128, 0);
    cut_disc(&map, 1024, 512, 3);
    cut_disc(&map, 150, 600, 20);
    return map;
}

static void a_fill_has_no_spikes_or_walls(void **state)
{
    const test_map map = holed_slope(), whole = sloping_map(map.width, map.height);
    const terrain_source source = array_source(&map);
    const test_map filled =
        check_and_close(bake_and_open(*state, &source, "voids = fill"), &map, false, 0);
    assert_true(steepest_step(&filled) <= 4 * slope);
    /* A membrane on a flat rim is flat. */
    float worst = 0;
    for (int32_t row = 170; row <= 630; row++)
        for (int32_t column = 282; column <= 742; column++)
            worst =
                fmaxf(worst, fabsf(*map_at(&filled, column, row) - *map_at(&whole, column, row)));
    assert_true(worst <= 0.03F * 460 * slope);
    free(filled.heights);
    free(whole.heights);
    free(map.heights);
}

static void a_streamed_fill_follows_the_rim(void **state)
{
    (void)state;
    test_map map = holed_slope();
    const terrain_source source = callback_source(&map);
    const test_map filled = check_and_close(open_source(&source, "voids = fill"), &map, false, 0);
    assert_true(steepest_step(&filled) <= 4 * slope);
    free(filled.heights);
    free(map.heights);
}

static void a_lake_fills_level_with_its_shore(void **state)
{
    test_map map = rough_map(600, 560);
    for (int32_t row = 99; row <= 530; row++)
        for (int32_t column = 40; column <= 555; column++) {
            const bool shore = row == 99 || row == 530 || column == 40 || column == 555;
            *map_at(&map, column, row) = shore ? -750 : NAN;
        }
    const terrain_source source = array_source(&map);
    const test_map filled =
        check_and_close(bake_and_open(*state, &source, NULL), &map, true, 0.0005);
    for (size_t i = 0; i < map_samples(&map); i++)
        assert_true(!isnan(map.heights[i]) || filled.heights[i] == -750);
    free(filled.heights);
    free(map.heights);
}

static void one_height_fills_a_whole_map(void **state)
{
    test_map map = flat_map(700, 531);
    cut_disc(&map, 0, 0, 1000);
    *map_at(&map, 699, 77) = 123.4567F;
    const terrain_source source = array_source(&map);
    const test_map filled = check_and_close(bake_and_open(*state, &source, NULL), &map, true, 0);
    assert_true(steepest_step(&filled) == 0);
    free(filled.heights);
    free(map.heights);
}

static void voids_take_a_given_height(void **state)
{
    test_map map = sloping_map(200, 150);
    cut_disc(&map, 128, 100, 30);
    const terrain_source array = array_source(&map), callback = callback_source(&map);
    const char *setting = "voids = 12.5";
    trn_store *stores[] = {open_source(&array, setting), open_source(&callback, setting),
                           bake_and_open(*state, &array, setting)};
    for (size_t kind = 0; kind < TRN_COUNT(stores); kind++) {
        const test_map filled = check_and_close(stores[kind], &map, false, 0);
        for (size_t i = 0; i < map_samples(&map); i++)
            assert_true(isnan(map.heights[i]) == (filled.heights[i] == 12.5F));
        free(filled.heights);
    }
    free(map.heights);
}

static void absurd_magnitudes_are_voids(void **state)
{
    (void)state;
    const float heights[] = {1, 3.4e38F, -1e30F, INFINITY, -NAN, 2};
    const terrain_source source = {
        .size = sizeof source, .width = 3, .height = 2, .heights = heights};
    trn_store *store = open_source(&source, NULL);
    const trn_map *map = trn_store_map(store);
    assert_true(map->voids == 4 && map->min_height == 1 && map->max_height == 2);
    trn_store_close(store);
}

static void a_map_of_voids_alone_is_refused(void **state)
{
    test_map map = flat_map(9, 9);
    cut_disc(&map, 0, 0, 20);
    const terrain_source source = array_source(&map);
    const terrain_bake_desc desc = {
        .size = sizeof desc, .source = &source, .path = scratch_path(*state, "void.terrain")};
    const int files = scratch_count(*state);
    terrain_error error;
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_FORMAT, "no heights");
    assert_int_equal(scratch_count(*state), files);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_has_no_spikes_or_walls),
        cmocka_unit_test(a_streamed_fill_follows_the_rim),
        cmocka_unit_test(a_lake_fills_level_with_its_shore),
        cmocka_unit_test(one_height_fills_a_whole_map),
        cmocka_unit_test(voids_take_a_given_height),
        cmocka_unit_test(absurd_magnitudes_are_voids),
        cmocka_unit_test(a_map_of_voids_alone_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
