/* A caller's terrain_source, checked and with its defaults worked out. */
#ifndef TRN_TILES_CHECKED_SOURCE_H
#define TRN_TILES_CHECKED_SOURCE_H

#include "settings/import_values.h"
#include "tiles/map_info.h"

/* It points into the caller's memory: for heights, pixels and the coordinate system. */
typedef struct trn_source {
    terrain_source given;
    terrain_image images[TRN_LAYER_COUNT]; /* By layer. */
    trn_map map;
    trn_voids voids;
    float void_height;
    double precision; /* 0 keeps every bit. */
} trn_source;

bool trn_source_take(trn_source *source, const terrain_source *given,
                     const terrain_settings *settings, terrain_error *error);

/* Calls the heights' callback, makes sure that a failure has a message, and turns every kind of
 * void into the same NaN. */
bool trn_source_call(const trn_source *source, const terrain_lattice *lattice, float *heights,
                     terrain_error *error);
/* The same for a rectangle of an array or a callback. `coordinates` has room for its width and
 * height together. */
bool trn_source_heights(const trn_source *source, terrain_rect rect, int32_t *coordinates,
                        float *heights, terrain_error *error);
/* Whole rows, which must be asked for in order. */
bool trn_source_pixels(const trn_source *source, trn_layer layer, terrain_rect rows, uint8_t *rgba,
                       terrain_error *error);

#endif
