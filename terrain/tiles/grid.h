/* A raster of any size in a bake's spool: written once, in rectangles, and read in any others.
 * It is kept as small compressed pieces, whose index is in the spool too. */
#ifndef TRN_TILES_GRID_H
#define TRN_TILES_GRID_H

#include "tiles/pass.h"

enum {
    TRN_PIECE_SIDE = 64,
    TRN_GRID_BATCH_FRAMES = 4 /* The batch that writing needs. */
};

/* One side of a grid. Pieces start afresh at each multiple of `span`. */
typedef struct trn_grid_axis {
    int32_t samples, span;
} trn_grid_axis;

/* A sample is 4 bytes: a float, or a pixel. */
typedef struct trn_grid {
    trn_grid_axis x, z;
    bool pixels;
    uint64_t index;
} trn_grid;

trn_grid trn_grid_create(const trn_baker *baker, trn_grid_axis x, trn_grid_axis z, bool pixels);
terrain_rect trn_grid_bounds(const trn_grid *grid);
/* The rectangle of one span each way. */
terrain_rect trn_grid_span(const trn_grid *grid, int32_t x, int32_t z);

/* Writes `part`, which is whole spans, from `samples`, which hold all of `held` row by row. */
bool trn_grid_write(const trn_grid *grid, trn_worker *worker, terrain_rect part, terrain_rect held,
                    const uint8_t *samples, terrain_error *error);
/* `rect` lies inside the grid. */
bool trn_grid_read(const trn_grid *grid, trn_worker *worker, terrain_rect rect, uint8_t *samples,
                   terrain_error *error);

#endif
