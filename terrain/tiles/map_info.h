/* What is known of a map without reading its tiles. */
#ifndef TRN_TILES_MAP_INFO_H
#define TRN_TILES_MAP_INFO_H

#include <terrain/source.h>

#include "base/host.h"
#include "tiles/tile.h"

typedef struct trn_layer_info {
    int32_t width, height;
    int32_t levels;      /* From trn_level_count; 0 if the map lacks the layer. */
    double placement[6]; /* As in terrain_image, with the default worked out. */
} trn_layer_info;

typedef struct trn_map {
    trn_layer_info layers[TRN_LAYER_COUNT];
    double spacing_x, spacing_z;
    float min_height, max_height; /* Of the samples that are not void. */
    uint64_t voids;
    /* If false, blocks above level 0 are estimates, and need not bound their children. */
    bool exact;
    bool georeferenced;
    terrain_georeference georeference;
} trn_map;

#endif
