/* Measures patches: their bounds and error on the surface as the settings shape it. */
#ifndef TRN_LOD_GAUGE_H
#define TRN_LOD_GAUGE_H

#include "lod/grid.h"
#include "world/for_renderers.h"

typedef struct trn_gauge {
    trn_grid grid;
    bool cubic;
    float scale, bias;
    /* What the detail adds at its strongest, before scaling. */
    float detail_low, detail_high;
    float detail_error[TRN_GRID_BITS]; /* By shift. */
} trn_gauge;

/* In drawn metres. */
typedef struct trn_extent {
    float low, high;
    float error; /* The greatest vertical gap between the patch's triangles and the surface. */
} trn_extent;

/* How rough the detail picture is at each scale. Kept, as it is slow to find. */
typedef struct trn_roughness {
    uint64_t revision;
    float gaps[12]; /* Of a mesh with a vertex every 2 << i texels. */
    int32_t count;
} trn_roughness;

void trn_gauge_make(trn_gauge *gauge, const trn_map *map, const trn_world_state *state,
                    trn_roughness *roughness);

/* `tile` is the one that holds the patch. */
trn_extent trn_gauge_extent(const trn_gauge *gauge, const trn_height_tile *tile, int32_t x,
                            int32_t z, int32_t shift, uint8_t *holes);
/* The drawn height, without detail, of vertex (i, j) of the grid that starts at (x, z). */
float trn_gauge_height(const trn_gauge *gauge, const trn_height_tile *tile, int32_t x, int32_t z,
                       int32_t shift, int32_t i, int32_t j);

#endif
