/* Working out the statistics of blocks, for baking, for callbacks and after edits. */
#ifndef TRN_TILES_BLOCKS_H
#define TRN_TILES_BLOCKS_H

#include <math.h>

#include "base/numbers.h"
#include "tiles/map_info.h"

/* Magnitudes from here up are voids, so that sums of a few heights cannot overflow. */
#define TRN_HEIGHT_LIMIT 1e30F

/* Whether block (i, j) of a tile has any of the map in it. */
bool trn_block_on_map(const trn_layer_info *layer, trn_tile_key key, int32_t i, int32_t j);

/* All the blocks of a tile that have. */
terrain_rect trn_blocks_on_map(const trn_layer_info *layer, trn_tile_key key);

/* Sets every block, and its holes, from the tile's own samples, with an error of 0.
 * At level 0 that is the whole truth. */
void trn_measure_blocks(const trn_layer_info *layer, trn_tile_key key, trn_height_tile *tile);
/* The same for the rows of blocks from `first` up to `end`, reading only the samples round them. */
void trn_measure_block_rows(const trn_layer_info *layer, trn_tile_key key, trn_height_tile *tile,
                            int32_t first, int32_t end);

/* A block with its holes. */
typedef struct trn_summary {
    trn_block block;
    uint32_t holes;
} trn_summary;

/* Of no samples at all: where merging starts. */
trn_summary trn_empty_summary(void);
/* Widens `whole` to bound `part` in every field. */
void trn_merge_summary(trn_summary *whole, const trn_summary *part);
/* `index` is j * TRN_TILE_BLOCKS + i. An empty summary is stored as zeros. */
trn_summary trn_get_summary(const trn_height_tile *tile, int32_t index);
void trn_set_summary(trn_height_tile *tile, int32_t index, const trn_summary *summary);

/* The gap between a height at (u, v) in a cell, each from 0 to 1, and the cell's triangles,
 * whichever diagonal cuts it. With corners a, b in the north row and c, d in the south, `excess` is
 * height - a - (b - a) * u - (c - a) * v and `twist` is a - b - c + d. */
static inline float trn_triangle_gap(float excess, float twist, float u, float v)
{
    const float one = excess - twist * trn_minf(u, v);
    const float other = excess - twist * (trn_maxf(u, 1 - v) - (1 - v));
    return trn_maxf(fabsf(one), fabsf(other));
}

#endif
