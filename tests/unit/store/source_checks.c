/* What is asked of a caller's source, and what is made of its statements. */
#include <math.h>
#include <stdlib.h>

#include "support/faults.h"
#include "unit/store/maps.h"

static void assert_refused(const terrain_source *source, terrain_code code, const char *text)
{
    trn_host host;
    terrain_error error;
    assert_true(trn_host_init(&host, NULL, &error));
    assert_null(trn_store_open_source(&host, source, NULL, &error));
    assert_error(&error, code, text);
}

#define ASSERT_REFUSED_WITH(field, value, code, text)                                              \
    do {                                                                                           \
        terrain_source changed = full.source;                                                      \
        changed.field = (value);                                                                   \
        assert_refused(&changed, TERRAIN_ERROR_##code, text);                                      \
    } while (0)

static void bad_sources_are_refused(void **state)
{
    (void)state;
    full_source full;
    full_source_init(&full);
    assert_refused(NULL, TERRAIN_ERROR_ARGUMENT, "NULL");
    ASSERT_REFUSED_WITH(size, 0, ARGUMENT, "TERRAIN_DECLARE");
    ASSERT_REFUSED_WITH(width, 0, ARGUMENT, "at least 1 x 1");
    ASSERT_REFUSED_WITH(height, -5, ARGUMENT, "at least 1 x 1");
    ASSERT_REFUSED_WITH(width, TERRAIN_MAX_SIDE + 1, LIMIT, "4194305");
    ASSERT_REFUSED_WITH(heights, NULL, ARGUMENT, "either heights or read");
    ASSERT_REFUSED_WITH(read, callback_source(&full.map).read, ARGUMENT, "not both");
    ASSERT_REFUSED_WITH(spacing_x, -1, ARGUMENT, "spacing");
    ASSERT_REFUSED_WITH(spacing_z, NAN, ARGUMENT, "spacing");
    ASSERT_REFUSED_WITH(min_height, 5, ARGUMENT, "min_height");
    ASSERT_REFUSED_WITH(max_slope, NAN, ARGUMENT, "max_slope");
    ASSERT_REFUSED_WITH(images, NULL, ARGUMENT, "image_count");
    full.georeference.transform[1] = 0;
    assert_refused(&full.source, TERRAIN_ERROR_ARGUMENT, "georeference");
    full.images[0] = full.images[1];
    assert_refused(&full.source, TERRAIN_ERROR_ARGUMENT, "two images");
    full_source_free(&full);
}

static void what_is_copied_may_be_freed(void **state)
{
    (void)state;
    full_source full;
    full_source_init(&full);
    char system[] = "EPSG:4326";
    full.georeference.system = system;
    const float height = *map_at(&full.map, 3, 2);
    const uint8_t red = full.pixels[0];
    trn_store *store = open_source(&full.source, NULL);
    system[0] = 'x';
    full_source_free(&full);
    assert_string_equal(trn_store_map(store)->georeference.system, "EPSG:4326");
    assert_true(read_tile(store, (trn_tile_key){0})->ground.heights[trn_sample_index(3, 2)] ==
                height);
    assert_int_equal(read_tile(store, (trn_tile_key){.layer = TRN_LAYER_COLOUR})->image.rgba[0],
                     red);
    trn_store_close(store);
}

/* Flat, but for a cone of slope 2 that the coarse levels miss. */
static test_map map_with_a_cone(void)
{
    const test_map map = flat_map(1025, 65);
    for (int32_t row = 0; row < map.height; row++)
        for (int32_t column = 0; column < map.width; column++)
            *map_at(&map, column, row) =
                fmaxf(0, (float)(40 - 2 * (abs(column - 96) + abs(row - 32))));
    return map;
}

static void stated_bounds_cover_what_a_level_misses(void **state)
{
    (void)state;
    test_map map = map_with_a_cone();
    terrain_source source = callback_source(&map);
    source.min_height = -1;
    source.max_height = 100;
    source.max_slope = 2;
    trn_store *store = open_source(&source, NULL);
    assert_false(trn_store_map(store)->exact);
    assert_true(trn_store_map(store)->min_height == -1 && trn_store_map(store)->max_height == 100);
    for (int32_t level = 1; level < trn_store_map(store)->layers[0].levels; level++) {
        const int32_t side = TRN_BLOCK_CELLS << level;
        const trn_block block = read_tile(store, (trn_tile_key){.level = level})
                                    ->ground.blocks[32 / side * TRN_TILE_BLOCKS + 96 / side];
        assert_true(block.high >= 40 && block.high <= 100 && block.low >= -1);
    }
    trn_store_close(store);
    free(map.heights);
}

static double mean_error(const trn_store *store, int32_t level)
{
    const trn_block *blocks = read_tile(store, (trn_tile_key){.level = level})->ground.blocks;
    double sum = 0;
    for (int32_t i = 0; i < TRN_TILE_BLOCKS * TRN_TILE_BLOCKS; i++)
        sum += blocks[i].error;
    return sum / (TRN_TILE_BLOCKS * TRN_TILE_BLOCKS);
}

static void estimates_are_near_the_truth(void **state)
{
    (void)state;
    test_map map = rough_map(1025, 1025);
    const terrain_source array = array_source(&map), callback = callback_source(&map);
    trn_store *exact = open_source(&array, NULL), *streamed = open_source(&callback, NULL);
    const trn_map *truth = trn_store_map(exact), *guess = trn_store_map(streamed);
    assert_true(guess->min_height <= truth->min_height && guess->max_height >= truth->max_height);
    assert_true(guess->max_height - guess->min_height <
                1.3F * (truth->max_height - truth->min_height));
    for (int32_t level = 1; level < truth->layers[0].levels; level++) {
        const double ratio = mean_error(streamed, level) / mean_error(exact, level);
        if (!(ratio > 0.5 && ratio < 3))
            fail_msg("Level %d's error is estimated at %g times the truth.", level, ratio);
    }
    trn_store_close(exact);
    trn_store_close(streamed);
    free(map.heights);
}

/* The height is column - row; `user` says whether to fail, and with what words. */
static bool read_ramp(void *user, const terrain_lattice *lattice, float *heights,
                      terrain_error *error)
{
    const char *failure = *(const char **)user;
    if (failure && *failure)
        trn_set_error(error, TERRAIN_ERROR_LIMIT, "%s", failure);
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++)
            *heights++ = (float)(lattice->columns[i] - lattice->rows[j]);
    return !failure;
}

static void the_largest_callback_streams_and_may_fail(void **state)
{
    (void)state;
    const char *failure = NULL;
    const terrain_source source = {.size = sizeof source,
                                   .width = TERRAIN_MAX_SIDE,
                                   .height = TERRAIN_MAX_SIDE,
                                   .read = read_ramp,
                                   .user = &failure};
    test_faults faults;
    faults_init(&faults);
    trn_host host;
    terrain_error error;
    assert_true(trn_host_init(&host, &faults.hooks, &error));
    trn_store *store = trn_store_open_source(&host, &source, NULL, &error);
    assert_ok(store, error);
    trn_store_scratch *scratch = trn_store_scratch_create(store, &error);
    assert_int_equal(trn_store_map(store)->layers[0].levels, TRN_MAX_LEVELS);
    static trn_tile tile;
    const uint64_t allocations = faults.allocations;
    for (int32_t level = 0; level < TRN_MAX_LEVELS; level++) {
        const trn_tile_key key = {.level = level, .x = trn_tile_count(source.width, level) - 1};
        assert_ok(trn_store_read(store, scratch, key, &tile, &error), error);
        assert_true(tile.ground.heights[trn_sample_index(130, 1)] ==
                    (float)(TERRAIN_MAX_SIDE - 1 - (1 << level)));
    }
    assert_int_equal(faults.allocations, allocations);
    assert_true(faults.peak_bytes < 2 << 20);

    assert_false(trn_store_read(store, scratch, (trn_tile_key){.x = -1}, &tile, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "no tile");
    failure = "";
    assert_false(trn_store_read(store, scratch, (trn_tile_key){0}, &tile, &error));
    assert_error(&error, TERRAIN_ERROR_IO, "callback");
    failure = "The server is busy: 100%s.";
    assert_false(trn_store_read(store, scratch, (trn_tile_key){0}, &tile, &error));
    assert_error(&error, TERRAIN_ERROR_LIMIT, failure);
    assert_refused(&source, TERRAIN_ERROR_LIMIT, failure);
    trn_store_scratch_destroy(scratch);
    trn_store_close(store);
    assert_true(faults_clean(&faults));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_sources_are_refused),
        cmocka_unit_test(what_is_copied_may_be_freed),
        cmocka_unit_test(stated_bounds_cover_what_a_level_misses),
        cmocka_unit_test(estimates_are_near_the_truth),
        cmocka_unit_test(the_largest_callback_streams_and_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
