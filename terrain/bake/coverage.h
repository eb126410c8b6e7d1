/* Where a layer has data, and which cells of a grid lie near it. Every pass and every table of a
 * bake is over such a set of cells, so that the empty part of a map costs nothing. */
#ifndef TRN_BAKE_COVERAGE_H
#define TRN_BAKE_COVERAGE_H

#include "base/host.h"

/* Blocks that are all freed together, when the bake ends. */
typedef struct trn_bake_memory {
    trn_host host;
    union trn_kept_block *newest;
} trn_bake_memory;

/* Not zeroed. */
void *trn_keep_for_bake(trn_bake_memory *memory, size_t count, size_t size, terrain_error *error);
void trn_free_bake_memory(trn_bake_memory *memory);

/* All zero for the whole layer. */
typedef struct trn_coverage {
    const terrain_rect *areas; /* Inside the layer, and sorted by their first column. */
    size_t count;
} trn_coverage;

/* `count` may be 0, for the whole of `bounds`. */
bool trn_take_coverage(trn_bake_memory *memory, const terrain_rect *areas, size_t count,
                       terrain_rect bounds, trn_coverage *coverage, terrain_error *error);
/* Sets the 4-byte samples of `rect` that lie outside the coverage to `blank`. */
void trn_blank_uncovered(trn_coverage coverage, terrain_rect rect, uint32_t blank,
                         uint8_t *samples);

/* Some of the cells of a grid, numbered row by row. */
typedef struct trn_cell_set {
    int32_t across, down;
    int64_t count;
    const struct trn_cell_run *runs; /* NULL for every cell. */
    size_t run_count;
} trn_cell_set;

/* A grid, with its cells' size in the layer's samples. The last cells take in what is left over. */
typedef struct trn_cell_layout {
    int32_t across, down;
    int64_t width, height;
} trn_cell_layout;

/* The cells within `margin` samples of the coverage. */
bool trn_cells_near(trn_bake_memory *memory, trn_coverage coverage, int64_t margin,
                    trn_cell_layout grid, trn_cell_set *cells, terrain_error *error);

static inline bool trn_has_every_cell(const trn_cell_set *cells)
{
    return cells->count == (int64_t)cells->across * cells->down;
}

/* -1 for a cell that is not in the set. */
int64_t trn_cell_number(const trn_cell_set *cells, int32_t x, int32_t z);
void trn_numbered_cell(const trn_cell_set *cells, int64_t number, int32_t *x, int32_t *z);
/* The first cell of row `z` from `x` on; INT32_MAX if there is none. */
int32_t trn_next_cell(const trn_cell_set *cells, int32_t x, int32_t z);

#endif
