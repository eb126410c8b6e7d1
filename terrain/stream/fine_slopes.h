/* The slope that shading gives the edited ground: keep * the map's slope + a tilt. At a point of
 * the fine lattice, the tilt is what central differences leave over. */
#ifndef TRN_STREAM_FINE_SLOPES_H
#define TRN_STREAM_FINE_SLOPES_H

#include "stream/fine_reading.h"

typedef struct trn_fine_tilt {
    float keep;
    float x, z; /* Rise over run, as drawn. */
} trn_fine_tilt;

/* For a grid of at most TRN_MAX_FINE_GRID - 2 points a side, within the height tile `key`. That is
 * of the grid's level, or of level 0 if the grid is finer. */
void trn_sample_fine_tilts(const trn_live_ground *ground, trn_tile_key key,
                           const trn_height_tile *tile, trn_fine_grid grid, trn_fine_tilt *tilts);

/* Bilinear between those. `tile` is of level 0. */
trn_fine_tilt trn_fine_tilt_at(const trn_live_ground *ground, const trn_height_tile *tile,
                               trn_cell_point place);

#endif
