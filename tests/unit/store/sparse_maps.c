/* Maps that are mostly empty: they are right, and cost what their data does. */
#include <math.h>
#include <stdlib.h>

#include "bake/baker.h"
#include "support/faults.h"
#include "support/random.h"
#include "unit/store/pyramid_oracle.h"

enum {
    MOST_ISLANDS = 4
};

typedef struct archipelago {
    int32_t width, height;
    terrain_rect islands[MOST_ISLANDS];
    size_t count;
    _Atomic uint64_t asked;
    terrain_image image;
    const terrain_image *images[1];
} archipelago;

/* Each island lies 200 m above the last, and has a lake. All heights are multiples of 1/8. */
static float island_height(const archipelago *self, int32_t column, int32_t row)
{
    for (size_t i = 0; i < self->count; i++) {
        const terrain_rect island = self->islands[i];
        const int32_t x = column - island.column, z = row - island.row;
        if (x >= 0 && x < island.width && z >= 0 && z < island.height)
            return x / 4 == 3 && z / 4 == 1
                       ? NAN
                       : 200 * (float)(i + 1) + (float)((x * x + 7 * z + x * z) % 97) / 8;
    }
    return NAN;
}

static bool read_islands(void *user, const terrain_lattice *lattice, float *heights,
                         terrain_error *error)
{
    (void)error;
    archipelago *self = user;
    self->asked += (uint64_t)lattice->column_count * (uint64_t)lattice->row_count;
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++)
            *heights++ = island_height(self, lattice->columns[i], lattice->rows[j]);
    return true;
}

static bool paint_islands(void *user, int32_t first_row, int32_t count, uint8_t *rgba,
                          terrain_error *error)
{
    (void)error;
    archipelago *self = user;
    self->asked += (uint64_t)self->width * (uint64_t)count;
    for (int32_t row = first_row; row < first_row + count; row++)
        for (int32_t column = 0; column < self->width; column++, rgba += 4) {
            const float height = island_height(self, column, row);
            const uint8_t pixel[4] = {(uint8_t)column, (uint8_t)row, 77, 255};
            memcpy(rgba, isnan(height) ? (const uint8_t[4]){0} : pixel, 4);
        }
    return true;
}

static terrain_source source_of(archipelago *self, bool painted, bool with_areas)
{
    const size_t count = with_areas ? self->count : 0;
    self->image = (terrain_image){.size = sizeof self->image,
                                  .width = self->width,
                                  .height = self->height,
                                  .read = paint_islands,
                                  .user = self,
                                  .areas = self->islands,
                                  .area_count = count};
    self->images[0] = &self->image;
    return (terrain_source){.size = sizeof(terrain_source),
                            .width = self->width,
                            .height = self->height,
                            .read = read_islands,
                            .user = self,
                            .images = self->images,
                            .image_count = painted,
                            .areas = self->islands,
                            .area_count = count};
}

static test_map whole_map(const archipelago *self)
{
    const test_map map = flat_map(self->width, self->height);
    for (int32_t row = 0; row < map.height; row++)
        for (int32_t column = 0; column < map.width; column++)
            *map_at(&map, column, row) = island_height(self, column, row);
    return map;
}

static size_t file_length(const char *path)
{
    terrain_file_status status;
    assert_true(terrain_file_get_status(path, &status, NULL));
    return (size_t)status.length;
}

static float steepest_step(const test_map *map, const test_map *source)
{
    float steepest = 0;
    for (int32_t row = 1; row < map->height; row++)
        for (int32_t column = 1; column < map->width; column++) {
            const float height = *map_at(map, column, row);
            if (isnan(*map_at(source, column, row)))
                steepest = fmaxf(steepest, fmaxf(fabsf(height - *map_at(map, column - 1, row)),
                                                 fabsf(height - *map_at(map, column, row - 1))));
        }
    return steepest;
}

static void check_pyramid(test_scratch *scratch, archipelago *self, const char *setting)
{
    const terrain_source source = source_of(self, false, true);
    const test_map given = whole_map(self);
    const test_map baked =
        check_sparse_and_close(bake_and_open(scratch, &source, setting), &given, !setting);
    const bool level = setting && strstr(setting, "-5");
    for (size_t i = 0; i < map_samples(&given); i++)
        if (isnan(given.heights[i]) &&
            (level ? baked.heights[i] != -5 : baked.heights[i] < 200 || baked.heights[i] > 813))
            fail_msg("Void %zu was filled with %g.", i, baked.heights[i]);
    /* No cliff where the fill meets the backdrop: an island's own steps reach 12 m. */
    assert_true(level || steepest_step(&baked, &given) < 12);
    free(given.heights);
    free(baked.heights);
}

static void every_tile_and_bound_is_true(void **state)
{
    archipelago wide = {.width = 4300,
                        .height = 1100,
                        .count = 2,
                        .islands = {{980, -20, 100, 90}, {4250, 1050, 100, 100}}};
    check_pyramid(*state, &wide, NULL);
    archipelago across = {.width = 40000,
                          .height = 12,
                          .count = 3,
                          .islands = {{8100, 0, 200, 12}, {8700, 3, 300, 5}, {30000, 2, 50, 9}}};
    archipelago down = {
        .width = 5, .height = 70001, .count = 2, .islands = {{0, 0, 5, 30}, {1, 32760, 3, 20}}};
    const char *const settings[] = {NULL, "voids = fill", "voids = -5"};
    for (size_t i = 0; i < TRN_COUNT(settings); i++) {
        check_pyramid(*state, &across, settings[i]);
        check_pyramid(*state, &down, settings[i]);
    }
}

static void islands_may_lie_anywhere(void **state)
{
    test_random random = {21};
    for (int round = 0; round < 8; round++) {
        archipelago self = {
            .width = 9000 + (int32_t)random_below(&random, 9000), .height = 6, .count = 2};
        /* On and about the places at which one more group is stored. */
        for (size_t i = 0; i < self.count; i++) {
            const int32_t edge = 512 * (1 + (int32_t)random_below(&random, 15));
            const int32_t nudge = (int32_t)random_below(&random, 24);
            self.islands[i] =
                (terrain_rect){round % 2 ? edge + 252 + nudge : edge - 284 - nudge, 0, 30, 6};
        }
        self.islands[1].column +=
            abs(self.islands[1].column - self.islands[0].column) < 512 ? 512 : 0;
        check_pyramid(*state, &self, "voids = fill");
    }
}

static const float *sample_at(const trn_store *store, int32_t column, int32_t row)
{
    const trn_tile_key key = {.x = (column - (column > 0)) / TRN_TILE_CELLS,
                              .z = (row - (row > 0)) / TRN_TILE_CELLS};
    return &read_tile(store, key)
                ->ground.heights[trn_sample_index(column - key.x * TRN_TILE_CELLS,
                                                  row - key.z * TRN_TILE_CELLS)];
}

static void areas_change_no_pixel_and_no_height_near_the_data(void **state)
{
    archipelago self = {.width = 6000,
                        .height = 300,
                        .count = 2,
                        .islands = {{500, 10, 100, 60}, {5900, 250, 100, 50}}};
    trn_store *stores[2];
    for (size_t i = 0; i < 2; i++) {
        const terrain_source source = source_of(&self, true, i);
        const char *path = scratch_path(*state, i ? "sparse.terrain" : "whole.terrain");
        bake_source(&source, NULL, path);
        stores[i] = open_file(path);
    }
    for (int32_t column = 500 - 16; column < 600 + 16; column++) {
        const float whole = *sample_at(stores[0], column, 15);
        assert_true(*sample_at(stores[1], column, 15) == whole);
    }
    static trn_tile whole;
    trn_tile_key key = {.layer = TRN_LAYER_COLOUR};
    do {
        whole = *read_tile(stores[0], key);
        assert_memory_equal(&read_tile(stores[1], key)->image, &whole.image, sizeof whole.image);
    } while (next_key(trn_store_map(stores[0]), &key));
    trn_store_close(stores[0]);
    trn_store_close(stores[1]);
}

static void assert_same_file(const char *one, const char *other)
{
    size_t length = 0, other_length = 0;
    uint8_t *bytes = scratch_read(one, &length), *other_bytes = scratch_read(other, &other_length);
    assert_int_equal(length, other_length);
    assert_memory_equal(bytes, other_bytes, length);
    free(bytes);
    free(other_bytes);
}

static void a_map_with_small_gaps_is_stored_whole(void **state)
{
    archipelago self = {.width = 2500,
                        .height = 200,
                        .count = 2,
                        .islands = {{0, 0, 300, 100}, {2100, 130, 400, 70}}};
    for (size_t i = 0; i < 2; i++) {
        const terrain_source source = source_of(&self, false, i);
        bake_source(&source, "voids = fill", scratch_path(*state, i ? "b.terrain" : "a.terrain"));
    }
    assert_same_file(scratch_path(*state, "a.terrain"), scratch_path(*state, "b.terrain"));
}

static void workers_and_blocks_change_no_byte(void **state)
{
    archipelago self = {.width = 9000,
                        .height = 200,
                        .count = 2,
                        .islands = {{2000, 0, 100, 100}, {8000, 150, 100, 50}}};
    const terrain_source source = source_of(&self, true, true);
    const char *first = scratch_path(*state, "a.terrain");
    terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = first};
    assert_true(trn_bake_file(&desc, 1, NULL));
    desc.path = scratch_path(*state, "b.terrain");
    desc.sequential = true;
    desc.block_height = 7;
    assert_true(trn_bake_file(&desc, 3, NULL));
    assert_same_file(first, desc.path);
}

static void cost_follows_the_data(void **state)
{
    const int32_t sides[] = {30100, TERRAIN_MAX_SIDE};
    for (size_t i = 0; i < TRN_COUNT(sides); i++) {
        const int32_t side = sides[i];
        archipelago self = {.width = side,
                            .height = side,
                            .count = 2,
                            .islands = {{0, 0, 100, 100}, {side - 100, side - 100, 100, 100}}};
        const terrain_source source = source_of(&self, false, true);
        test_faults faults;
        faults_init(&faults);
        const terrain_bake_desc desc = {.size = sizeof desc,
                                        .source = &source,
                                        .path = scratch_path(*state, "far.terrain"),
                                        .hooks = &faults.hooks};
        terrain_error error;
        assert_ok(trn_bake_file(&desc, 2, &error), error);
        assert_in_range(self.asked, 2 * 100 * 100, 1 << 20);
        assert_in_range(faults.peak_bytes, 1, 16 << 20);
        assert_in_range(file_length(desc.path), 1, 2 << 20);
        trn_store *store = open_file(desc.path);
        assert_true(trn_store_map(store)->voids ==
                    (uint64_t)side * (uint64_t)side - 2 * (10000 - 16));
        assert_true(*sample_at(store, 50, 60) == island_height(&self, 50, 60));
        assert_true(*sample_at(store, side - 1, side - 7) ==
                    island_height(&self, side - 1, side - 7));
        assert_in_range(lroundf(*sample_at(store, side / 2, side / 2)), 280, 330);
        trn_store_close(store);
    }
}

/* Baked with voids = fill. */
static archipelago fixture_islands = {
    .width = 6000, .height = 10, .count = 2, .islands = {{0, 0, 40, 10}, {5950, 2, 50, 8}}};

static void version_2_opens_whole(void **state)
{
    (void)state;
    const test_map given = whole_map(&fixture_islands);
    trn_store *store = open_file(FIXTURES "/v2.terrain");
    const uint8_t *texels = read_tile(store, (trn_tile_key){.layer = TRN_LAYER_COLOUR})->image.rgba;
    assert_memory_equal(texels + (2 * TRN_IMAGE_SIDE + 30) * 4, ((uint8_t[]){30, 2, 77, 255}), 4);
    texels = read_tile(store, (trn_tile_key){.layer = TRN_LAYER_COLOUR, .x = 20})->image.rgba;
    assert_memory_equal(texels, ((uint8_t[4]){0}), 4);
    const test_map baked = check_sparse_and_close(store, &given, false);
    /* A membrane between the two is a ramp. */
    assert_float_equal(*map_at(&baked, 3000, 5), 307, 3);
    free(given.heights);
    free(baked.heights);
}

static void each_allocation_may_fail(void **state)
{
    const terrain_source source = source_of(&fixture_islands, true, true);
    test_faults faults;
    const terrain_bake_desc desc = {.size = sizeof desc,
                                    .source = &source,
                                    .path = scratch_path(*state, "map.terrain"),
                                    .hooks = &faults.hooks};
    for (uint64_t failing = 1, injected = 1; injected; failing++) {
        faults_init(&faults);
        faults.fail_allocation = failing;
        terrain_error error = {0};
        const bool baked = trn_bake_file(&desc, 1, &error);
        injected = faults.injected;
        assert_true(faults_clean(&faults) && baked == !injected);
        assert_int_equal(error.code, injected ? TERRAIN_ERROR_MEMORY : TERRAIN_OK);
    }
}

static void odd_areas_are_refused(void **state)
{
    archipelago self = {.width = 3000, .height = 10, .count = 1, .islands = {{5000, 0, 10, 10}}};
    terrain_source source = source_of(&self, false, true);
    const terrain_bake_desc desc = {
        .size = sizeof desc, .source = &source, .path = scratch_path(*state, "odd.terrain")};
    terrain_error error;
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_FORMAT, "no heights");
    self.islands[0].width = -1;
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "negative size");
    source.areas = NULL;
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "are NULL");
}

static void what_lies_outside_the_areas_is_void(void **state)
{
    test_map map = rough_map(9000, 20), expected = rough_map(9000, 20);
    const terrain_rect areas[] = {{150, 2, 100, 9}, {100, 5, 100, 10}, {300, 0, 1, 1}};
    for (int32_t row = 0; row < map.height; row++)
        for (int32_t column = 0; column < map.width; column++) {
            bool inside = false;
            for (const terrain_rect *area = areas; area < areas + TRN_COUNT(areas); area++)
                inside |= column >= area->column && column < area->column + area->width &&
                          row >= area->row && row < area->row + area->height;
            *map_at(&map, column, row) = roundf(*map_at(&map, column, row));
            *map_at(&expected, column, row) = inside ? *map_at(&map, column, row) : NAN;
        }
    terrain_source source = callback_source(&map);
    source.areas = areas;
    source.area_count = TRN_COUNT(areas);
    free(check_sparse_and_close(bake_and_open(*state, &source, NULL), &expected, true).heights);
    free(map.heights);
    free(expected.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile_and_bound_is_true),
        cmocka_unit_test(islands_may_lie_anywhere),
        cmocka_unit_test(areas_change_no_pixel_and_no_height_near_the_data),
        cmocka_unit_test(a_map_with_small_gaps_is_stored_whole),
        cmocka_unit_test(workers_and_blocks_change_no_byte),
        cmocka_unit_test(cost_follows_the_data),
        cmocka_unit_test(version_2_opens_whole),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(odd_areas_are_refused),
        cmocka_unit_test(what_lies_outside_the_areas_is_void),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
