#include "unit/store/pyramid_oracle.h"

#include <math.h>
#include <stdlib.h>

#include "tiles/bytes.h"

typedef struct oracle {
    const trn_map *map;
    const test_map *source;
    bool holes, sparse;
    test_map seen;
    trn_block *finer, *blocks; /* Of the whole level below, and of the level in hand. */
} oracle;

static int32_t clamp(int32_t index, int32_t level, int32_t samples)
{
    const int32_t point = index * (1 << level);
    return point < 0 ? 0 : point < samples ? point : samples - 1;
}

static int32_t block_count(int32_t samples, int32_t level)
{
    return samples < 2 ? 1 : (samples - 2) / (TRN_BLOCK_CELLS << level) + 1;
}

static double height_at(const oracle *self, int32_t column, int32_t row)
{
    return *map_at(&self->seen, clamp(column, 0, self->seen.width),
                   clamp(row, 0, self->seen.height));
}

static bool hole_at(const oracle *self, int32_t column, int32_t row)
{
    return self->holes && !isfinite(*map_at(self->source, column, row));
}

static void check_samples(oracle *self, trn_tile_key key, const trn_height_tile *tile)
{
    for (int32_t j = -TRN_TILE_BORDER; j <= TRN_TILE_CELLS + TRN_TILE_BORDER; j++)
        for (int32_t i = -TRN_TILE_BORDER; i <= TRN_TILE_CELLS + TRN_TILE_BORDER; i++) {
            const int32_t column = clamp(key.x * TRN_TILE_CELLS + i, key.level, self->seen.width);
            const int32_t row = clamp(key.z * TRN_TILE_CELLS + j, key.level, self->seen.height);
            const float height = tile->heights[trn_sample_index(i, j)];
            float *seen = map_at(&self->seen, column, row);
            if (isnan(*seen))
                *seen = height;
            if (!isfinite(height) || trn_float_bits(height) != trn_float_bits(*seen) ||
                trn_is_hole(tile, trn_sample_index(i, j)) != hole_at(self, column, row))
                fail_msg("Sample (%d, %d) is %g at level %d, against %g; or its hole is wrong.",
                         column, row, height, key.level, *seen);
        }
}

static double bulge_of_cell(const oracle *self, int32_t x, int32_t z)
{
    double along_x = 0, along_z = 0;
    for (int32_t across = -1; across <= 2; across++)
        for (int32_t step = 0; step <= 1; step++) {
            along_x = fmax(along_x, fabs(height_at(self, x + step - 1, z + across) -
                                         2 * height_at(self, x + step, z + across) +
                                         height_at(self, x + step + 1, z + across)));
            along_z = fmax(along_z, fabs(height_at(self, x + across, z + step - 1) -
                                         2 * height_at(self, x + across, z + step) +
                                         height_at(self, x + across, z + step + 1)));
        }
    const double twist = height_at(self, x, z) - height_at(self, x + 1, z) -
                         height_at(self, x, z + 1) + height_at(self, x + 1, z + 1);
    return (1.25 * along_x + along_z) / 8 + fabs(twist) / 4;
}

typedef struct truth {
    double low, high, error, bulge;
    bool some_hole, all_hole;
} truth;

/* Without `skipped`, only the cell's corners count. */
static void take_cell(const oracle *self, int32_t level, int32_t i, int32_t j, bool skipped,
                      truth *found)
{
    const int32_t west = clamp(i, level, self->seen.width);
    const int32_t east = clamp(i + 1, level, self->seen.width);
    const int32_t north = clamp(j, level, self->seen.height);
    const int32_t south = clamp(j + 1, level, self->seen.height);
    const int32_t wide = east > west ? east - west : 1, tall = south > north ? south - north : 1;
    const double a = height_at(self, west, north), b = height_at(self, east, north);
    const double c = height_at(self, west, south), d = height_at(self, east, south);
    for (int32_t row = north; row <= south; row += skipped ? 1 : tall)
        for (int32_t column = west; column <= east; column += skipped ? 1 : wide) {
            const double u = (double)(column - west) / wide, v = (double)(row - north) / tall;
            const double height = *map_at(&self->seen, column, row);
            const double one =
                u > v ? a + (b - a) * u + (d - b) * v : a + (c - a) * v + (d - c) * u;
            const double other = u + v < 1 ? a + (b - a) * u + (c - a) * v
                                           : d + (c - d) * (1 - u) + (b - d) * (1 - v);
            if (level > 0 && fabs(height - one) > found->error)
                found->error = fabs(height - one);
            if (level > 0 && fabs(height - other) > found->error)
                found->error = fabs(height - other);
            found->low = height < found->low ? height : found->low;
            found->high = height > found->high ? height : found->high;
            found->some_hole |= hole_at(self, column, row);
            found->all_hole &= hole_at(self, column, row);
        }
    if (level == 0)
        found->bulge = fmax(found->bulge, bulge_of_cell(self, i, j));
}

static void take_children(const oracle *self, int32_t level, int32_t x, int32_t z, truth *found)
{
    const int32_t across = block_count(self->seen.width, level - 1);
    const int32_t down = block_count(self->seen.height, level - 1);
    for (int32_t j = 2 * z; j < 2 * z + 2 && j < down; j++)
        for (int32_t i = 2 * x; i < 2 * x + 2 && i < across; i++) {
            found->error = fmax(found->error, self->finer[j * across + i].error);
            found->bulge = fmax(found->bulge, self->finer[j * across + i].bulge);
        }
}

static bool block_is_true(const oracle *self, int32_t level, int32_t x, int32_t z, trn_block block,
                          uint8_t holes)
{
    const bool exact = self->map->exact || level == 0;
    truth found = {.low = INFINITY, .high = -INFINITY, .all_hole = true};
    for (int32_t j = 0; j < TRN_BLOCK_CELLS; j++)
        for (int32_t i = 0; i < TRN_BLOCK_CELLS; i++)
            take_cell(self, level, x * TRN_BLOCK_CELLS + i, z * TRN_BLOCK_CELLS + j, exact, &found);
    if (!exact)
        return block.low <= found.low && block.high >= found.high && block.error >= 0 &&
               isfinite(block.high - block.low + block.error + block.bulge) &&
               holes == (found.some_hole ? TRN_SOME_HOLE : 0);
    if (level > 0)
        take_children(self, level, x, z, &found);
    const int expected_holes =
        (found.some_hole ? TRN_SOME_HOLE : 0) + (found.all_hole ? TRN_ALL_HOLE : 0);
    if (self->sparse && level > 0)
        return block.low <= found.low && block.high >= found.high &&
               block.error >= found.error - 1e-15 * fabs(found.high) &&
               block.bulge >= found.bulge && holes == expected_holes;
    /* Bounds are tight but for rounding, which may go either way only for level 0's bulge. */
    const double slack = 1e-5 * (found.high - found.low + found.bulge);
    return block.low == found.low && block.high == found.high &&
           block.error >= found.error - 1e-15 * fabs(found.high) &&
           block.error <= 1.008 * found.error + (level > 0 ? slack : 0) &&
           block.bulge >= found.bulge - (level > 0 ? 0 : slack) &&
           block.bulge <= 1.008 * found.bulge + slack && holes == expected_holes;
}

static void check_blocks(oracle *self, trn_tile_key key, const trn_height_tile *tile)
{
    const int32_t across = block_count(self->seen.width, key.level);
    const int32_t down = block_count(self->seen.height, key.level);
    for (int32_t at = 0; at < TRN_TILE_BLOCKS * TRN_TILE_BLOCKS; at++) {
        const int32_t x = key.x * TRN_TILE_BLOCKS + at % TRN_TILE_BLOCKS;
        const int32_t z = key.z * TRN_TILE_BLOCKS + at / TRN_TILE_BLOCKS;
        const trn_block block = tile->blocks[at];
        const bool on_map = x < across && z < down;
        if (on_map)
            self->blocks[z * across + x] = block;
        if (on_map ? !block_is_true(self, key.level, x, z, block, tile->block_holes[at])
                   : block.low != 0 || block.high != 0 || block.error != 0 || block.bulge != 0 ||
                         tile->block_holes[at] != 0)
            fail_msg("Block (%d, %d) of level %d is wrong: %g to %g, error %g, bulge %g, holes %d.",
                     x, z, key.level, block.low, block.high, block.error, block.bulge,
                     tile->block_holes[at]);
    }
}

static void check_against_source(const oracle *self, double tolerance)
{
    float low = INFINITY, high = -INFINITY;
    uint64_t voids = 0;
    for (size_t i = 0; i < map_samples(self->source); i++) {
        const float given = self->source->heights[i], kept = self->seen.heights[i];
        if (!isfinite(given)) {
            voids++;
            continue;
        }
        if (tolerance > 0 ? fabs((double)given - kept) > tolerance
                          : trn_float_bits(given) != trn_float_bits(kept))
            fail_msg("Sample %zu was %.9g, and is %.9g.", i, given, kept);
        low = fminf(low, kept);
        high = fmaxf(high, kept);
    }
    if (self->map->exact) {
        assert_true(self->map->min_height == low && self->map->max_height == high);
        assert_int_equal(self->map->voids, voids);
    }
}

static test_map check(trn_store *store, const test_map *source, bool holes, bool sparse,
                      double tolerance)
{
    oracle self = {trn_store_map(store),
                   source,
                   holes,
                   sparse,
                   flat_map(source->width, source->height),
                   NULL,
                   NULL};
    assert_int_equal(self.map->layers[TRN_LAYER_HEIGHTS].width, source->width);
    assert_int_equal(self.map->layers[TRN_LAYER_HEIGHTS].height, source->height);
    for (size_t i = 0; i < map_samples(source); i++)
        self.seen.heights[i] = NAN;
    const size_t blocks =
        (size_t)block_count(source->width, 0) * (size_t)block_count(source->height, 0);
    trn_block *levels = calloc(2 * blocks, sizeof *levels);
    assert_non_null(levels);
    trn_tile_key key = {0};
    do {
        self.blocks = levels + blocks * (size_t)(key.level % 2);
        self.finer = levels + blocks * (size_t)(1 - key.level % 2);
        const trn_height_tile *tile = &read_tile(store, key)->ground;
        check_samples(&self, key, tile);
        check_blocks(&self, key, tile);
    } while (next_key(self.map, &key) && key.layer == TRN_LAYER_HEIGHTS);
    check_against_source(&self, tolerance);
    free(levels);
    trn_store_close(store);
    return self.seen;
}

test_map check_and_close(trn_store *store, const test_map *source, bool holes, double tolerance)
{
    return check(store, source, holes, false, tolerance);
}

test_map check_sparse_and_close(trn_store *store, const test_map *source, bool holes)
{
    return check(store, source, holes, true, 0);
}
