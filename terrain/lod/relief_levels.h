/* The tessellation levels of the patches that have relief.
 *
 * An edge gets the segments that keep each within tessellation.relief_pixels on screen, from its
 * two endpoints alone, so the patches on both sides agree. Counts are powers of two, which keeps
 * every vertex on the lattice. */
#ifndef TRN_LOD_RELIEF_LEVELS_H
#define TRN_LOD_RELIEF_LEVELS_H

#include "lod/frustum.h"
#include "lod/relief_margin.h"

enum {
    /* Log2 of the segments along a side. Every driver can make 64. */
    TRN_LEAST_LEVEL_BITS = TRN_PATCH_SHIFT,
    TRN_MOST_LEVEL_BITS = 6,
    /* Fields of trn_relief_patch.levels, after the four sides'. */
    TRN_INNER_LEVEL = 4,
    TRN_FANS = 5 /* 1 if the inner level is doubled, for a patch whose weight is easing. */
};

typedef struct trn_relief_patch {
    trn_patch patch;
    uint32_t levels; /* Four bits a field. */
} trn_relief_patch;

static inline int32_t trn_level_bits(uint32_t levels, int field)
{
    return (int32_t)(levels >> 4 * field & 15);
}

typedef struct trn_relief_judge {
    const trn_patch_tree *tree;
    const trn_cache_plan *plan;
    double centre[3]; /* The eye; with no perspective, where its axis meets the ground. */
    float flat_radius;
    int32_t finest_level, most_bits;
    const trn_family *family; /* Of the last patch asked about, or NULL. */
    trn_box box;              /* That patch's, from the centre. */
} trn_relief_judge;

/* The `levels` of a patch of the tree, or 0 if relief does not touch it. */
uint32_t trn_relief_levels(trn_relief_judge *judge, const trn_patch *patch);

/* Whether the patch that was judged last lies within a margin's radius, and outside the frustum
 * even with that margin. */
bool trn_relief_is_outside(const trn_relief_judge *judge, const trn_relief_margin *margin,
                           const trn_frustum *frustum);

/* No ground is nearer to a point than this. */
float trn_nearest_ground(const trn_patch_tree *tree, const double point[3]);

#endif
