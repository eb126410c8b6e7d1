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

enum {
    TRN_MOST_GRID_VERTICES = 2 * TRN_PATCH_CELLS + 1
};

/* A square of a family's vertices from (x, z): `count` a side, and `stride` cells apart. */
typedef struct trn_vertex_grid {
    int32_t x, z, shift;
    int32_t count, stride;
} trn_vertex_grid;

/* Their drawn heights without detail or fine edits, row by row. */
void trn_drawn_surface_heights(const trn_drawn_surface *surface, const trn_height_tile *tile,
                               trn_vertex_grid grid, float *heights);

#endif
