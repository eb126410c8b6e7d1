/* How finely the materials and the relief are kept round an eye.
 *
 * A cache has levels. The texels of level k are 1 << k lattice units apart, and it holds them
 * within `radius` texels of the eye. So a texel's size on screen stays within a factor of two. */
#ifndef TRN_LOD_CACHE_PLAN_H
#define TRN_LOD_CACHE_PLAN_H

#include "lod/eye.h"
#include "lod/vertex_lattice.h"
#include "world/world_state.h"

enum {
    /* A level's side is cut into this many blocks, which are filled whole. */
    TRN_CACHE_BLOCKS = 64,
    TRN_MOST_CACHE_LEVELS = 20
};

/* Metres from the eye between which tessellation.relief_coarsening sets in. */
#define TRN_COARSENING_FROM 3.0f
#define TRN_COARSENING_TO 24.0f

typedef struct trn_cache_shape {
    int32_t side; /* Texels; a power of two. */
    int32_t first_level, levels;
    float radius;
} trn_cache_shape;

typedef struct trn_cache_plan {
    /* The near cache has the relief and the choice of pictures, and the far one the colour. That
     * has no levels if it would be too blurred to use. */
    trn_cache_shape near, far;
    bool too_blurred;    /* For a narrow lens. The caches are kept for when it is lowered. */
    float picture_reach; /* Metres from the eye at which the layers' pictures have faded out. */

    float relief_range; /* The farthest that relief moves the surface; 0 if there is none. */
    /* Level k of the relief shows from relief_start << k metres away, up to twice that. Distances
     * count for more as they grow, up to relief_coarsening times. */
    float relief_start, relief_coarsening;
    int32_t relief_finest; /* Finer levels would add nothing to it. */
    int32_t relief_end;    /* The first level with no relief. */
    float relief_reach;    /* Metres from the eye beyond which there is none. */
    float near_distance, far_distance;
    uint32_t binding_budgets;
} trn_cache_plan;

/* The caches lie all round the eye, so they are planned for the sight's surround. */
trn_cache_plan trn_plan_caches(const trn_world_state *state, const trn_vertex_lattice *lattice,
                               const trn_eye *eye, float focal);

static inline uint64_t trn_cache_bytes(const trn_cache_shape *shape, uint64_t texel_bytes)
{
    return (uint64_t)shape->side * (uint64_t)shape->side * (uint64_t)shape->levels * texel_bytes;
}

#endif
