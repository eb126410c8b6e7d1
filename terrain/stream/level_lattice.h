/* Arithmetic on the clamped lattices of the pyramid's levels. */
#ifndef TRN_STREAM_LEVEL_LATTICE_H
#define TRN_STREAM_LEVEL_LATTICE_H

#include "tiles/lattice.h"
#include "tiles/store.h"

static inline trn_tile_key trn_height_key(int32_t level, int32_t x, int32_t z)
{
    return (trn_tile_key){TRN_LAYER_HEIGHTS, level, x, z};
}

/* The first sample of a level that lies at or beyond the source's `sample`. */
static inline int32_t trn_level_sample(int32_t sample, int32_t level)
{
    return (sample + (1 << level) - 1) >> level;
}

/* A side of one sample has one cell, of no width. */
static inline int32_t trn_last_cell(int32_t samples, int32_t level)
{
    return trn_most(samples - 2, 0) >> level;
}

/* In source cells. The map's rim may cut a coarse cell short. */
static inline int32_t trn_cell_span(int32_t samples, int32_t level, int32_t cell)
{
    return trn_most(trn_lattice_point(cell + 1, level, samples) - (cell << level), 1);
}

/* The index, in the tile that holds it, of the north-west sample of a level's cell. */
static inline int32_t trn_corner_index(int32_t column, int32_t row)
{
    return trn_sample_index(column & (TRN_TILE_CELLS - 1), row & (TRN_TILE_CELLS - 1));
}

/* The same for a level's block. */
static inline int32_t trn_block_index(int32_t x, int32_t z)
{
    return (z & (TRN_TILE_BLOCKS - 1)) * TRN_TILE_BLOCKS + (x & (TRN_TILE_BLOCKS - 1));
}

#endif
