/* The loops here run along whole rows and reduce across them, so that they vectorise. */
#include "tiles/blocks.h"

enum {
    CELLS = TRN_TILE_CELLS
};

static bool on_axis(int32_t samples, int32_t level, int32_t block)
{
    return block == 0 || (int64_t)block * TRN_BLOCK_CELLS << level < samples - 1;
}

bool trn_block_on_map(const trn_layer_info *layer, trn_tile_key key, int32_t i, int32_t j)
{
    return on_axis(layer->width, key.level, key.x * TRN_TILE_BLOCKS + i) &&
           on_axis(layer->height, key.level, key.z * TRN_TILE_BLOCKS + j);
}

terrain_rect trn_blocks_on_map(const trn_layer_info *layer, trn_tile_key key)
{
    terrain_rect blocks = {0, 0, TRN_TILE_BLOCKS, TRN_TILE_BLOCKS};
    while (blocks.width > 1 && !trn_block_on_map(layer, key, blocks.width - 1, 0))
        blocks.width--;
    while (blocks.height > 1 && !trn_block_on_map(layer, key, 0, blocks.height - 1))
        blocks.height--;
    return blocks;
}

trn_summary trn_empty_summary(void)
{
    return (trn_summary){{.low = INFINITY, .high = -INFINITY}, TRN_ALL_HOLE};
}

void trn_merge_summary(trn_summary *whole, const trn_summary *part)
{
    whole->block.low = trn_minf(whole->block.low, part->block.low);
    whole->block.high = trn_maxf(whole->block.high, part->block.high);
    whole->block.error = trn_maxf(whole->block.error, part->block.error);
    whole->block.bulge = trn_maxf(whole->block.bulge, part->block.bulge);
    whole->holes = ((whole->holes | part->holes) & TRN_SOME_HOLE) |
                   (whole->holes & part->holes & TRN_ALL_HOLE);
}

trn_summary trn_get_summary(const trn_height_tile *tile, int32_t index)
{
    return (trn_summary){tile->blocks[index], tile->block_holes[index]};
}

void trn_set_summary(trn_height_tile *tile, int32_t index, const trn_summary *summary)
{
    const bool empty = summary->block.low > summary->block.high;
    tile->blocks[index] = empty ? (trn_block){0} : summary->block;
    tile->block_holes[index] = empty ? 0 : (uint8_t)summary->holes;
}

static float bend(const float *sample, int32_t stride)
{
    return fabsf((sample[-stride] - sample[0]) + (sample[stride] - sample[0]));
}

/* The greatest second differences that each cell of a row takes from one row of samples. */
typedef struct row_bends {
    float along_x[CELLS], along_z[CELLS];
} row_bends;

static void measure_bends(const float *restrict row, row_bends *restrict bends)
{
    float along_z[CELLS + 4];
    for (int32_t i = 0; i < CELLS + 4; i++)
        along_z[i] = bend(row + i - 1, TRN_TILE_SIDE);
    for (int32_t i = 0; i < CELLS; i++) {
        bends->along_x[i] = trn_maxf(bend(row + i, 1), bend(row + i + 1, 1));
        bends->along_z[i] = trn_maxf(trn_maxf(along_z[i], along_z[i + 1]),
                                     trn_maxf(along_z[i + 2], along_z[i + 3]));
    }
}

/* `bends` is of the four rows of samples round the cells below `north`. */
static void raise_bulges(const float *restrict north, const row_bends *restrict bends,
                         float *restrict bulges)
{
    const float *south = north + TRN_TILE_SIDE;
    for (int32_t i = 0; i < CELLS; i++) {
        const float x = trn_maxf(trn_maxf(bends[0].along_x[i], bends[1].along_x[i]),
                                 trn_maxf(bends[2].along_x[i], bends[3].along_x[i]));
        const float z = trn_maxf(bends[1].along_z[i], bends[2].along_z[i]);
        const float twist = fabsf((north[i] - north[i + 1]) - (south[i] - south[i + 1]));
        bulges[i] = trn_maxf(bulges[i], (1.25F * x + z) / 8 + twist / 4);
    }
}

static float least_of_four(const float *values, int32_t stride)
{
    return trn_minf(trn_minf(values[0], values[stride]),
                    trn_minf(values[2 * stride], values[3 * stride]));
}

static float greatest_of_four(const float *values, int32_t stride)
{
    return trn_maxf(trn_maxf(values[0], values[stride]),
                    trn_maxf(values[2 * stride], values[3 * stride]));
}

static void set_block_row(const float *restrict north, const float *restrict bulges,
                          trn_block *restrict blocks)
{
    const float *south = north + TRN_BLOCK_CELLS * TRN_TILE_SIDE;
    float low[CELLS + 1], high[CELLS + 1];
    for (int32_t i = 0; i <= CELLS; i++) {
        low[i] = trn_minf(least_of_four(north + i, TRN_TILE_SIDE), south[i]);
        high[i] = trn_maxf(greatest_of_four(north + i, TRN_TILE_SIDE), south[i]);
    }
    for (int32_t block = 0; block < TRN_TILE_BLOCKS; block++) {
        const int32_t i = block * TRN_BLOCK_CELLS;
        blocks[block] =
            (trn_block){.low = trn_minf(least_of_four(low + i, 1), low[i + TRN_BLOCK_CELLS]),
                        .high = trn_maxf(greatest_of_four(high + i, 1), high[i + TRN_BLOCK_CELLS]),
                        .bulge = greatest_of_four(bulges + i, 1)};
    }
}

static uint8_t holes_of_block(const trn_height_tile *tile, int32_t i, int32_t j)
{
    const uint32_t whole_row = (2U << TRN_BLOCK_CELLS) - 1;
    uint32_t some = 0, all = whole_row;
    for (int32_t row = 0; row <= TRN_BLOCK_CELLS; row++) {
        const int32_t index = trn_sample_index(i * TRN_BLOCK_CELLS, j * TRN_BLOCK_CELLS + row);
        const uint8_t *bytes = &tile->holes[index >> 3];
        const uint32_t bits = (bytes[0] | (uint32_t)bytes[1] << 8) >> (index & 7) & whole_row;
        some |= bits;
        all &= bits;
    }
    return (uint8_t)((some ? TRN_SOME_HOLE : 0) | (all == whole_row ? TRN_ALL_HOLE : 0));
}

void trn_measure_block_rows(const trn_layer_info *layer, trn_tile_key key, trn_height_tile *tile,
                            int32_t first, int32_t end)
{
    uint8_t any_hole = 0;
    for (size_t i = 0; i < sizeof tile->holes; i++)
        any_hole |= tile->holes[i];
    const terrain_rect on_map = trn_blocks_on_map(layer, key);
    const int32_t across = on_map.width;
    const size_t count = (size_t)(end - first) * TRN_TILE_BLOCKS;
    memset(&tile->blocks[first * TRN_TILE_BLOCKS], 0, count * sizeof *tile->blocks);
    memset(&tile->block_holes[first * TRN_TILE_BLOCKS], 0, count);

    row_bends bends[TRN_BLOCK_CELLS + 3];
    for (int32_t row = -1; row < 2; row++)
        measure_bends(&tile->heights[trn_sample_index(0, first * TRN_BLOCK_CELLS + row)],
                      &bends[TRN_BLOCK_CELLS + 1 + row]);
    for (int32_t j = first; j < trn_least(end, on_map.height); j++) {
        const float *north = &tile->heights[trn_sample_index(0, j * TRN_BLOCK_CELLS)];
        float bulges[CELLS] = {0};
        memcpy(bends, &bends[TRN_BLOCK_CELLS], 3 * sizeof *bends);
        for (int32_t row = 0; row < TRN_BLOCK_CELLS; row++) {
            measure_bends(north + (row + 2) * TRN_TILE_SIDE, &bends[row + 3]);
            raise_bulges(north + row * TRN_TILE_SIDE, &bends[row], bulges);
        }
        trn_block *blocks = &tile->blocks[j * TRN_TILE_BLOCKS];
        set_block_row(north, bulges, blocks);
        memset(blocks + across, 0, (size_t)(TRN_TILE_BLOCKS - across) * sizeof *blocks);
        for (int32_t i = 0; any_hole && i < across; i++)
            tile->block_holes[j * TRN_TILE_BLOCKS + i] = holes_of_block(tile, i, j);
    }
}

void trn_measure_blocks(const trn_layer_info *layer, trn_tile_key key, trn_height_tile *tile)
{
    trn_measure_block_rows(layer, key, tile, 0, TRN_TILE_BLOCKS);
}
