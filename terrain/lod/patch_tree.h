/* The quadtree of patches. Its node is a family: the four patches that one patch splits into.
 *
 * A family has a weight, and so has each of its outer edges. At 0 it has exactly the surface of
 * the patch that it replaces, and at TRN_FULL every vertex is in its own place. Three rules keep
 * the mesh closed and its changes continuous:
 *   - two families hold the same weight for the edge that they share, and no more than either's
 *     own; towards an unsplit patch it is 0;
 *   - a patch splits only while its family and its two outer edges are full;
 *   - a family comes and goes only at weight 0.
 * Neighbouring patches therefore differ by at most one level. */
#ifndef TRN_LOD_PATCH_TREE_H
#define TRN_LOD_PATCH_TREE_H

#include "lod/edge_rule.h"
#include "lod/patch_extent.h"
#include "lod/residency.h"

/* In the order of gl_TessLevelOuter. Patch c of a family is east if c & 1, and south if c & 2. */
enum {
    TRN_WEST,
    TRN_NORTH,
    TRN_EAST,
    TRN_SOUTH
};

enum {
    TRN_NO_FAMILY = 0,
    TRN_ROOT = 1
};

static inline int trn_opposite(int side)
{
    return side ^ 2;
}

/* A bit for each of the two patches along a side. */
static inline unsigned trn_patches_along(int side)
{
    return 0xCA35U >> 4 * side & 15;
}

/* A patch's two sides on its family's outline, by axis. */
static inline int trn_outer_side(int patch, int axis)
{
    return axis + 2 * (patch >> axis & 1);
}

typedef struct trn_family {
    int32_t x, z;
    uint8_t shift; /* Of its patches' cells. */
    uint8_t weight, edges[4];
    uint8_t present;  /* A bit for each patch that is on the map. */
    uint8_t rim;      /* A bit for each side with no map beyond it. */
    uint8_t holes[4]; /* TRN_SOME_HOLE, TRN_ALL_HOLE */
    uint16_t slot;
    uint8_t place; /* Which of its parent's patches it replaces. */
    bool awake;    /* Its weights or patches may have to change. */
    int32_t children[4], neighbours[4], parent;
    trn_patch_extent extents[4];
    float corners[3][3]; /* Heights of the patches' corners, north row first. */

    uint8_t busy;     /* A bit for each patch that is split or is to be. */
    uint8_t offer[4]; /* The weight that this side wants for each edge. */
    /* What the edge rule says of each patch, and of each of its sides. */
    uint8_t wish[4], side_wish[4][4];
    /* Odometer readings before which those wishes, and everything from here down, cannot change. */
    double wish_expiry[4], visit_at;
} trn_family;

typedef struct trn_patch_tree {
    trn_residency *residency;
    trn_drawn_surface surface;
    trn_family *families; /* TRN_NO_FAMILY is all zero, and so may be read. */
    int32_t capacity;     /* Families, the root included. */
    int32_t count, ever_used, first_free;
    int32_t tile_holds[TRN_MAX_SLOTS], tiles_held;
} trn_patch_tree;

/* A zeroed tree may be freed. */
void trn_patch_tree_free(trn_patch_tree *tree);
/* Makes room for `capacity` families, which must be at least as many as before. */
bool trn_patch_tree_reserve(trn_patch_tree *tree, int32_t capacity, terrain_error *error);

/* These need the world frozen. `slot` holds the new family's tile. */
void trn_patch_tree_plant(trn_patch_tree *tree, int32_t slot);
void trn_patch_tree_split(trn_patch_tree *tree, int32_t parent, int patch, int32_t slot);
/* Measures again the patches that the samples in `rect` can affect. */
void trn_patch_tree_remeasure(trn_patch_tree *tree, terrain_rect rect);

/* The family must have no children. */
void trn_patch_tree_merge(trn_patch_tree *tree, int32_t index);
/* The family beside a patch, if the patch there is split. */
int32_t trn_patch_tree_beside(const trn_patch_tree *tree, const trn_family *family, int patch,
                              int side);
/* The lowest and highest that any ground can be. */
void trn_patch_tree_bounds(const trn_patch_tree *tree, float *low, float *high);
/* `index` may be TRN_NO_FAMILY. */
void trn_patch_tree_wake(trn_patch_tree *tree, int32_t index);

static inline int32_t trn_patch_start(const trn_family *family, int patch, int axis)
{
    return (axis ? family->z : family->x) +
           ((patch >> axis & 1) << (family->shift + TRN_PATCH_SHIFT));
}

/* The lines that bound a family's patches, in metres from a point: [axis][0 to 2]. */
static inline void trn_family_lines(const trn_vertex_lattice *lattice, const trn_family *family,
                                    const double from[3], float lines[2][3])
{
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < 3; line++) {
            const int32_t at =
                (axis ? family->z : family->x) + (line << (family->shift + TRN_PATCH_SHIFT));
            lines[axis][line] =
                (float)(trn_vertex_lattice_clamp(lattice, axis, at) * lattice->unit[axis] -
                        from[2 * axis]);
        }
    }
}

static inline trn_box trn_patch_box(const trn_family *family, int patch, const float *x_lines,
                                    const float *z_lines, double from_height)
{
    const float *x = &x_lines[patch & 1];
    const float *z = &z_lines[patch >> 1];
    const trn_patch_extent *extent = &family->extents[patch];
    const float rise = (extent->high - extent->low) / 2;
    return (trn_box){
        {(x[0] + x[1]) / 2, (float)(extent->low - from_height) + rise, (z[0] + z[1]) / 2},
        {(x[1] - x[0]) / 2, rise, (z[1] - z[0]) / 2}};
}

#endif
