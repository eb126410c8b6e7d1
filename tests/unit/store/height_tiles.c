/* Arrays, files and callbacks give the pyramid that tile.h defines. */
#include <math.h>
#include <stdlib.h>

#include "support/random.h"
#include "unit/store/pyramid_oracle.h"

static const double half_precision = 0.0005;

/* Round each size at which tiles, groups or levels change, and with cells larger than a group. */
static const int32_t sizes[][2] = {{1, 1},     {2, 2},     {1, 5000},  {5000, 1}, {3, 10},
                                   {129, 130}, {128, 257}, {514, 513}, {9300, 7}, {40, 4098}};

static void check_every_kind(test_scratch *scratch, test_map *map)
{
    const terrain_source array = array_source(map), callback = callback_source(map);
    free(check_and_close(open_source(&array, NULL), map, true, 0).heights);
    free(check_and_close(open_source(&callback, NULL), map, true, 0).heights);
    free(check_and_close(bake_and_open(scratch, &callback, NULL), map, true, half_precision)
             .heights);
    free(map->heights);
}

static void maps_of_any_size(void **state)
{
    for (size_t i = 0; i < TRN_COUNT(sizes); i++) {
        test_map map = rough_map(sizes[i][0], sizes[i][1]);
        check_every_kind(*state, &map);
    }
}

static void maps_of_any_size_with_voids(void **state)
{
    test_random random = {3};
    for (size_t i = 1; i < TRN_COUNT(sizes); i++) {
        test_map map = rough_map(sizes[i][0], sizes[i][1]);
        cut_disc(&map, map.width - 1, map.height - 1, (map.width + map.height) / 6);
        for (size_t speck = 0; speck < map_samples(&map) / 50; speck++)
            map.heights[random_bits(&random) % map_samples(&map)] = speck % 2 ? NAN : -INFINITY;
        check_every_kind(*state, &map);
    }
}

static void cells_larger_than_a_group_both_ways(void **state)
{
    test_map map = rough_map(4200, 1100);
    cut_disc(&map, 1024, 1024, 150);
    const terrain_source source = array_source(&map);
    free(check_and_close(bake_and_open(*state, &source, NULL), &map, true, half_precision).heights);
    free(map.heights);
}

static void arrays_keep_every_bit(void **state)
{
    const float awkward[] = {-0.0F, 0, 0x1p-149F, -0x1p-130F, 9e29F, -9e29F, 1e-20F, 16777215};
    test_map map = rough_map(300, 20);
    for (int32_t i = 0; i < (int32_t)TRN_COUNT(awkward); i++)
        *map_at(&map, 4 * i, 8) = awkward[i];
    const terrain_source source = array_source(&map);
    free(check_and_close(open_source(&source, "precision = 0.5"), &map, true, 0).heights);
    free(check_and_close(bake_and_open(*state, &source, NULL), &map, true, half_precision).heights);
    free(map.heights);
}

/* Bakes offset + scale * the rough map, which spans some 200 m. */
static void check_scaled(test_scratch *scratch, float offset, float scale, bool whole,
                         const char *setting, double tolerance)
{
    const test_map map = rough_map(150, 140);
    for (size_t i = 0; i < map_samples(&map); i++) {
        const float height = offset + scale * map.heights[i];
        map.heights[i] = whole ? floorf(height) + 0.0F : height;
    }
    const terrain_source source = array_source(&map);
    free(check_and_close(bake_and_open(scratch, &source, setting), &map, true, tolerance).heights);
    free(map.heights);
}

static void integers_stay_exact(void **state)
{
    check_scaled(*state, 0, 1, true, NULL, 0);
    check_scaled(*state, -32000, 100, true, "precision = 0.3", 0);
    check_scaled(*state, 0, 1, true, "precision = 10", 0);
    check_scaled(*state, 4e9F, 1e6F, true, NULL, 0);
}

static void precision_holds_at_any_magnitude(void **state)
{
    check_scaled(*state, 0, 1, false, "precision = 0.1", 0.05);
    check_scaled(*state, 8100, 1, false, NULL, half_precision);
    check_scaled(*state, 3e6F, 1, false, NULL, 0);
    check_scaled(*state, 0, 1e26F, false, NULL, 0);
    check_scaled(*state, 1234.5678F, 0, false, NULL, 0);
}

static void a_tiny_range_keeps_its_shape(void **state)
{
    check_scaled(*state, 0, 1e-3F, false, NULL, 3e-6);
    check_scaled(*state, 0, 1e-12F, false, NULL, 3e-15);
}

static size_t baked_size(test_scratch *scratch, const terrain_source *source, const char *setting)
{
    size_t length = 0;
    bake_source(source, setting, scratch_path(scratch, "sized.terrain"));
    free(scratch_read(scratch_path(scratch, "sized.terrain"), &length));
    return length;
}

static void a_coarser_precision_makes_a_smaller_file(void **state)
{
    const test_map map = rough_map(513, 513);
    const terrain_source source = array_source(&map);
    assert_true(baked_size(*state, &source, "precision = 0.25") * 2 <
                baked_size(*state, &source, NULL));
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_of_any_size),
        cmocka_unit_test(maps_of_any_size_with_voids),
        cmocka_unit_test(cells_larger_than_a_group_both_ways),
        cmocka_unit_test(arrays_keep_every_bit),
        cmocka_unit_test(integers_stay_exact),
        cmocka_unit_test(precision_holds_at_any_magnitude),
        cmocka_unit_test(a_tiny_range_keeps_its_shape),
        cmocka_unit_test(a_coarser_precision_makes_a_smaller_file),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
