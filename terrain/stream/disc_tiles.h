/* The tiles of the heights that a disc on the map reaches. */
#ifndef TRN_STREAM_DISC_TILES_H
#define TRN_STREAM_DISC_TILES_H

#include <math.h>

#include "stream/level_lattice.h"
#include "tiles/store.h"

/* In metres. */
typedef struct trn_disc {
    double x, z, radius;
} trn_disc;

typedef struct trn_tiles_in_reach {
    int32_t x0, z0, x1, z1; /* Inclusive. */
} trn_tiles_in_reach;

static inline double trn_tile_metres(double spacing, int32_t level)
{
    return spacing * (double)((int64_t)TRN_TILE_CELLS << level);
}

static inline int32_t trn_tile_at(double metres, double spacing, int32_t samples, int32_t level)
{
    return (int32_t)trn_fclamp(metres / trn_tile_metres(spacing, level), 0,
                               trn_tile_count(samples, level) - 1);
}

static inline trn_tiles_in_reach trn_tiles_round(const trn_map *map, trn_disc place, int32_t level)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    return (trn_tiles_in_reach){
        trn_tile_at(place.x - place.radius, map->spacing_x, heights->width, level),
        trn_tile_at(place.z - place.radius, map->spacing_z, heights->height, level),
        trn_tile_at(place.x + place.radius, map->spacing_x, heights->width, level),
        trn_tile_at(place.z + place.radius, map->spacing_z, heights->height, level)};
}

static inline double trn_gap_to_tile(double metres, double spacing, int32_t samples, int32_t level,
                                     int32_t tile)
{
    const double size = trn_tile_metres(spacing, level);
    const double end = trn_min((tile + 1) * size, (samples - 1) * spacing);
    return trn_max(trn_max(tile * size - metres, metres - end), 0);
}

static inline double trn_distance_to_tile(const trn_map *map, trn_disc place, trn_tile_key key)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    return hypot(trn_gap_to_tile(place.x, map->spacing_x, heights->width, key.level, key.x),
                 trn_gap_to_tile(place.z, map->spacing_z, heights->height, key.level, key.z));
}

#endif
