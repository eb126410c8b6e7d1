/* Edits, as sparse squares over the tiles of every level. A square holds all that a reloaded tile
 * needs, blocks included, so that applying it is only copying. */
#ifndef TRN_EDIT_EDITED_SQUARES_H
#define TRN_EDIT_EDITED_SQUARES_H

#include "stream/level_lattice.h"
#include "stream/tile_index.h"

enum {
    TRN_SQUARE_SHIFT = 5,
    TRN_SQUARE_SIDE = 1 << TRN_SQUARE_SHIFT,               /* A row's flags are one uint32_t, */
    TRN_SQUARE_BLOCKS = TRN_SQUARE_SIDE / TRN_BLOCK_CELLS, /* and all blocks' flags one uint64_t. */
    TRN_SQUARES_A_TILE = TRN_TILE_CELLS / TRN_SQUARE_SIDE
};

/* Bit i of a row's word is for its sample i. */
typedef struct trn_square_samples {
    uint32_t sets_height[TRN_SQUARE_SIDE], sets_hole[TRN_SQUARE_SIDE];
    uint32_t holes[TRN_SQUARE_SIDE];
    float heights[TRN_SQUARE_SIDE * TRN_SQUARE_SIDE];
} trn_square_samples;

/* A square's samples as the map has them. An edit that comes back to these is no edit. */
typedef struct trn_unedited_samples {
    bool known; /* False only in a new square, until its edit is propagated. */
    uint32_t holes[TRN_SQUARE_SIDE];
    float heights[TRN_SQUARE_SIDE * TRN_SQUARE_SIDE];
} trn_unedited_samples;

typedef struct trn_edited_square {
    trn_tile_key key; /* x and z count squares. */
    trn_square_samples samples;
    uint64_t sets_block;
    trn_block blocks[TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS];
    uint8_t block_holes[TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS];

    /* While it is part of an edit under way. */
    uint64_t stale_blocks;
    float raised, lowered; /* The furthest that any source sample under its blocks moves. */

    trn_unedited_samples unedited[]; /* One at level 0, and none above. */
} trn_edited_square;

static inline size_t trn_square_bytes(int32_t level)
{
    return sizeof(trn_edited_square) + (level == 0 ? sizeof(trn_unedited_samples) : 0);
}

/* Gives the samples in which a square of level 0 differs from the map. */
void trn_square_difference(const trn_edited_square *square, trn_square_samples *difference);

/* Where a level's block (x, z) is in the square that holds it. */
static inline int32_t trn_square_block(int32_t x, int32_t z)
{
    return z % TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS + x % TRN_SQUARE_BLOCKS;
}

/* Copies whatever `from` sets of its sample (i, j) to sample (column, row). */
static inline void trn_copy_sample(trn_square_samples *to, int32_t column, int32_t row,
                                   const trn_square_samples *from, int32_t i, int32_t j)
{
    const uint32_t bit = 1U << column;
    if (from->sets_height[j] >> i & 1) {
        to->sets_height[row] |= bit;
        to->heights[row * TRN_SQUARE_SIDE + column] = from->heights[j * TRN_SQUARE_SIDE + i];
    }
    if (from->sets_hole[j] >> i & 1) {
        to->sets_hole[row] |= bit;
        to->holes[row] = (to->holes[row] & ~bit) | (from->holes[j] >> i & 1 ? bit : 0);
    }
}

/* Zeroed, it is empty. */
typedef struct trn_edited_squares {
    trn_tile_index index;
    trn_edited_square **squares;
    int32_t count, capacity;
    int32_t fine_count; /* Of level 0. */
} trn_edited_squares;

void trn_squares_free(trn_edited_squares *edits, const trn_host *host);
/* Makes room for `more` squares. */
bool trn_squares_reserve(trn_edited_squares *edits, const trn_host *host, int32_t more,
                         terrain_error *error);
/* Takes over the square, and frees the one that it replaces. There must be room. */
void trn_squares_put(trn_edited_squares *edits, const trn_host *host, trn_edited_square *square);
/* NULL if there is none. */
trn_edited_square *trn_squares_find(const trn_edited_squares *edits, trn_tile_key key);

void trn_squares_apply(const trn_edited_squares *edits, const trn_map *map, trn_tile_key key,
                       trn_height_tile *tile);
/* Harmless if the square does not reach the tile, which is of the square's level. */
void trn_square_apply(const trn_edited_square *square, const trn_map *map, trn_tile_key key,
                      trn_height_tile *tile);

#endif
