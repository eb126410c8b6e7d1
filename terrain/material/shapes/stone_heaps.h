/* Drops stones on a field of heights. */
#ifndef TRN_MATERIAL_SHAPES_STONE_HEAPS_H
#define TRN_MATERIAL_SHAPES_STONE_HEAPS_H

#include <stdbool.h>

#include "material/tiling_field.h"

typedef struct trn_stones {
    int32_t count;
    float largest, smallest; /* Radii. The largest fall first, and the small are the commoner. */
    float thickness;         /* The height of a stone's top above its rim, over its radius. */
    float lift;              /* The same for its rim above what it rests on. Below 0 buries it. */
    float tilt;              /* The greatest slope at which one lies, along each axis. */
    /* Each lies in the lowest of this many places, as if it had rolled there. With 0 it lies
     * anywhere, at height 0, and cuts through the others. */
    int32_t tries;
    bool rounded;
    bool bedded; /* Long, and lying along the rows. */
} trn_stones;

/* Where a stone is highest it sets the height, and its own tone from -1 to 1. */
void trn_drop_stones(trn_tiling_field *height, trn_tiling_field *tone, uint32_t *random,
                     trn_stones stones);

#endif
