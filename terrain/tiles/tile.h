/* The tile pyramid's geometry, and what one tile holds.
 *
 * Heights are decimated, not averaged: sample (i, j) of level L is source sample (i << L, j << L),
 * each coordinate clamped to the map. A lattice point so has one height in every tile and level
 * that holds it, and the map's last row and column are in every level. */
#ifndef TRN_TILES_TILE_H
#define TRN_TILES_TILE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TRN_TILE_SHIFT = 7,
    TRN_TILE_CELLS = 1 << TRN_TILE_SHIFT,
    /* A vertex's normal reaches as far as the step of a patch two levels coarser. */
    TRN_TILE_BORDER = 4,
    TRN_TILE_SIDE = TRN_TILE_CELLS + 1 + 2 * TRN_TILE_BORDER,
    TRN_TILE_SAMPLES = TRN_TILE_SIDE * TRN_TILE_SIDE,
    TRN_BLOCK_CELLS = 4,
    TRN_TILE_BLOCKS = TRN_TILE_CELLS / TRN_BLOCK_CELLS,
    TRN_IMAGE_SIDE = TRN_TILE_CELLS + 1,
    TRN_MAX_LEVELS = 20
};

/* The image layers are in the order of terrain_image_role. */
typedef enum trn_layer {
    TRN_LAYER_HEIGHTS,
    TRN_LAYER_COLOUR,
    TRN_LAYER_SPLAT_0,
    TRN_LAYER_SPLAT_1,
    TRN_LAYER_COUNT
} trn_layer;

typedef struct trn_tile_key {
    trn_layer layer;
    int32_t level, x, z;
} trn_tile_key;

/* What is known of all the source samples in and on the rim of 4 x 4 cells of a level, voids'
 * filled heights included. A block bounds its four children in every field. */
typedef struct trn_block {
    float low, high;
    /* The greatest vertical gap between a source sample and this level's triangles, whichever
     * diagonal cuts each cell. Cells at the map's rim are as narrow as clamping leaves them.
     * 0 at level 0. */
    float error;
    /* A bound on the gap between the smoothed surface, cubic or linear, and the triangles of level
     * 0: in a cell, (1.25 * max|dxx| + max|dzz|) / 8 + |a - b - c + d| / 4, with the second
     * differences of the 4 x 4 samples round it. */
    float bulge;
} trn_block;

enum {
    TRN_SOME_HOLE = 1, /* Some source sample of the block is a hole. */
    TRN_ALL_HOLE = 2
};

typedef struct trn_height_tile {
    float heights[TRN_TILE_SAMPLES];                     /* Always finite; see trn_sample_index. */
    trn_block blocks[TRN_TILE_BLOCKS * TRN_TILE_BLOCKS]; /* Row by row; zero off the map. */
    uint8_t block_holes[TRN_TILE_BLOCKS * TRN_TILE_BLOCKS];
    uint8_t holes[(TRN_TILE_SAMPLES + 7) / 8]; /* A bit a sample, lowest first. */
} trn_height_tile;

/* Texel (i, j) of level L is centred on source pixel (i << L, j << L), and filtered. Neighbouring
 * tiles share a row or column. */
typedef struct trn_image_tile {
    uint8_t rgba[TRN_IMAGE_SIDE * TRN_IMAGE_SIDE * 4];
} trn_image_tile;

typedef union trn_tile {
    trn_height_tile ground;
    trn_image_tile image;
} trn_tile;

/* `i` and `j` run from -TRN_TILE_BORDER to TRN_TILE_CELLS + TRN_TILE_BORDER. */
static inline int32_t trn_sample_index(int32_t i, int32_t j)
{
    return (j + TRN_TILE_BORDER) * TRN_TILE_SIDE + i + TRN_TILE_BORDER;
}

static inline bool trn_is_hole(const trn_height_tile *tile, int32_t index)
{
    return (tile->holes[index >> 3] >> (index & 7)) & 1;
}

/* The top level is the first in which the map spans at most 2 x 2 blocks. */
static inline int32_t trn_level_count(int32_t width, int32_t height)
{
    const int32_t cells = (width > height ? width : height) - 1;
    int32_t top = 0;
    while (cells > (2 * TRN_BLOCK_CELLS) << top)
        top++;
    return top + 1;
}

/* Tiles along a side of `samples`; at least 1. */
static inline int32_t trn_tile_count(int32_t samples, int32_t level)
{
    return samples < 2 ? 1 : ((samples - 2) >> (level + TRN_TILE_SHIFT)) + 1;
}

/* Unique and never 0. */
static inline uint64_t trn_tile_id(trn_tile_key key)
{
    return (uint64_t)(key.layer + 1) << 56 | (uint64_t)key.level << 48 | (uint64_t)key.z << 24 |
           (uint64_t)key.x;
}

#endif
