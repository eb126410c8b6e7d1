/* Height tiles made on demand from a source's callback. */
#ifndef TRN_TILES_CALLBACK_TILES_H
#define TRN_TILES_CALLBACK_TILES_H

#include "tiles/checked_source.h"

/* Where `columns` cross `rows`. The lists do not descend, but may repeat where they are clamped. */
typedef struct trn_sample_request {
    int32_t columns[TRN_TILE_SIDE], rows[TRN_TILE_SIDE];
    int32_t width, height;
} trn_sample_request;

/* The buffers of one read. */
typedef struct trn_callback_work {
    float levels[2][TRN_TILE_SAMPLES], neighbours[TRN_TILE_SAMPLES], sums[TRN_TILE_SAMPLES];
    uint8_t counts[TRN_TILE_SAMPLES], pending[TRN_TILE_SAMPLES];
} trn_callback_work;

/* Unless the source states its range, estimates one from a coarse sample. */
bool trn_callback_range(trn_source *source, const trn_host *host, terrain_error *error);

bool trn_callback_tile(const trn_source *source, trn_callback_work *work, trn_tile_key key,
                       trn_height_tile *tile, terrain_error *error);

/* The request for a rectangle of a level's lattice, which may reach off the map. */
trn_sample_request trn_request_for(const trn_source *source, int32_t level, terrain_rect rect);
/* Gives the heights row by row, with NaN for a void. */
bool trn_read_request(const trn_source *source, const trn_sample_request *request, float *heights,
                      terrain_error *error);

/* Replaces the voids among `heights`, which are of `rect` at `level`, by a function of the lattice
 * point alone. */
bool trn_callback_fill(const trn_source *source, trn_callback_work *work, int32_t level,
                       terrain_rect rect, float *heights, terrain_error *error);

#endif
