/* Measures patches: their bounds and error on the surface as the settings shape it. */
#ifndef TRN_LOD_PATCH_EXTENT_H
#define TRN_LOD_PATCH_EXTENT_H

#include "lod/vertex_lattice.h"
#include "world/for_renderers.h"

typedef struct trn_drawn_surface {
    trn_vertex_lattice lattice;
    bool cubic;
    float scale, bias;
    /* What the detail adds at its strongest, before scaling. */
    float detail_low, detail_high;
    float detail_error[TRN_VERTEX_LATTICE_BITS]; /* By shift. */
} trn_drawn_surface;

/* In drawn metres. */
typedef struct trn_patch_extent {
    float low, high;
    float error; /* The greatest vertical gap between the patch's triangles and the surface. */
} trn_patch_extent;

/* How rough the detail picture is at each scale. Kept, as it is slow to find. */
typedef struct trn_detail_roughness {
    uint64_t revision;
    float gaps[12]; /* Of a mesh with a vertex every 2 << i texels. */
    int32_t count;
} trn_detail_roughness;

void trn_drawn_surface_make(trn_drawn_surface *surface, const trn_map *map,
                            const trn_world_state *state, trn_detail_roughness *roughness);

/* `tile` is the one that holds the patch. */
trn_patch_extent trn_measure_patch(const trn_drawn_surface *surface, const trn_height_tile *tile,
                                   int32_t x, int32_t z, int32_t shift, uint8_t *holes);
/* The drawn height, without detail, of vertex (i, j) of the grid that starts at (x, z). */
float trn_drawn_surface_height(const trn_drawn_surface *surface, const trn_height_tile *tile,
                               int32_t x, int32_t z, int32_t shift, int32_t i, int32_t j);

#endif
