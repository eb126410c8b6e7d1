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

/* The lowest of a set of patches, which has a bit for each and is not empty. */
static inline int trn_first_patch(unsigned patches)
{
    return 0x12131210 >> 2 * patches & 3;
}

/* What the shaders get of a patch; shaders/ground/surface.glsl unpacks it. */
typedef struct trn_patch {
    int32_t x, z;
    uint8_t edges[4]; /* Weights, by side. */
    uint8_t weight;
    /* Two bits a corner: by how many levels the coarsest patch that touches it is coarser. */
    uint8_t corners;
    uint16_t slot_and_shift; /* slot | shift << 11 */
} trn_patch;

/* What a family has to look at again. */
enum {
    TRN_WAKE_WEIGHTS = 1, /* Its weights may have to move, or a patch may now split. */
    TRN_WAKE_GOALS = 2    /* What those are heading for may have changed. */
};

/* Why a family is to be measured again. */
enum {
    TRN_OUTDATED_MAP = 1,
    TRN_OUTDATED_EDITS = 2,
    TRN_OUTDATED_ERRORS = 4, /* It is safe to draw meanwhile. */
    TRN_OUTDATED_BELOW = 8   /* Only some family under it is. */
};

/* Five cache lines, by what reads them: most visits to a family need only two. */
typedef struct trn_family {
    _Alignas(64) float lows[4]; /* In drawn metres. */
    float highs[4];
    int32_t children[4];
    uint8_t shift; /* Of its patches' cells. */
    /* Sets of patches: those on the map, those split, and those with a hole. */
    uint8_t present, split, holed;
    /* For a family in the shown list: the patches that may show, and those whose children are in
     * the list too. */
    uint8_t shown, children_listed;
    uint8_t busy;             /* The patches that are split or are to be. */
    uint8_t weight, edges[4]; /* Set them by the functions below, which keep `patches` in step. */
    uint8_t offer[4];         /* The weight that this side wants for each edge. */

    trn_patch patches[4]; /* Ready for culling to copy. */

    /* Odometer readings before which nothing can change in each child or below it. */
    double child_due[4];
    double first_expiry; /* The least of wish_expiry. */
    int32_t neighbours[4], parent;
    uint8_t rim;   /* A bit for each side with no map beyond it. */
    uint8_t place; /* Which of its parent's patches it replaces. */
    uint8_t awake; /* TRN_WAKE_WEIGHTS, TRN_WAKE_GOALS */
    uint8_t goal;  /* The weight that it is heading for. */

    /* What the edge rule says of each patch's sides, and until what odometer reading. */
    double wish_expiry[4];
    uint8_t side_wish[4][4];
    float errors[4]; /* As trn_patch_extent.error. */

    float corners[3][3]; /* Heights of the patches' corners, north row first. */
    uint8_t wish[4];     /* The greatest of each patch's side_wish. */
    uint16_t slot;
    uint16_t fine_slot;   /* Of its page of fine edits, plus 1; 0 if it needs none. */
    uint8_t outdated;     /* TRN_OUTDATED_ flags. */
    uint8_t hollow;       /* The patches that are nothing but hole. */
    uint64_t merged_at;   /* The revision at which it last lost a child. */
    int32_t next_put_off; /* In a list of refine.c's. */
    uint32_t eased_in;    /* The last refinement that moved its weights. */
} trn_family;

/* The families that the last occlusion pass found in view, from front to back. */
typedef struct trn_shown_list {
    uint32_t *entries; /* A family's index times 256, plus the frustum tests that it needs. */
    int32_t count;
    uint64_t revision; /* The tree's, at that pass. */
    /* Who made it. NULL once the ground may have left the bounds that the pass relied on. */
    const void *maker;
    bool eye_was_cut; /* Since then. Its last step then says nothing of its next. */
} trn_shown_list;

typedef struct trn_patch_tree {
    trn_residency *residency;
    trn_drawn_surface surface;
    trn_family *families; /* TRN_NO_FAMILY is all zero, and so may be read. */
    void *memory;         /* Holds the shown list, and then the families. */
    int32_t capacity;     /* Families, the root included. */
    int32_t count, ever_used, first_free;
    int32_t tile_holds[TRN_MAX_SLOTS], tiles_held;
    int32_t fine_holds[TRN_MAX_SLOTS], fine_held;
    uint32_t measuring_turn, refinements;
    bool lacks_fine_page; /* There was no room for one, so the mesh is not fit to draw. */
    uint64_t revision;    /* While this stays the same, one frustum gives one selection. */
    trn_shown_list shown;
} trn_patch_tree;

/* A zeroed tree may be freed. */
void trn_patch_tree_free(trn_patch_tree *tree);
/* Makes room for `capacity` families, which must be at least as many as before. */
bool trn_patch_tree_reserve(trn_patch_tree *tree, int32_t capacity, terrain_error *error);

/* These need the world frozen. `slot` holds the new family's tile. */
void trn_patch_tree_plant(trn_patch_tree *tree, int32_t slot);
void trn_patch_tree_split(trn_patch_tree *tree, int32_t parent, int patch, int32_t slot);
void trn_patch_tree_measure(trn_patch_tree *tree, int32_t index);
/* The first marks the families that a change can affect. The second measures each of them once,
 * however many changes have touched it. Unless it must do `all`, it may leave some for later
 * updates, and then returns true. */
void trn_patch_tree_outdate(trn_patch_tree *tree, const trn_change *change);
bool trn_patch_tree_remeasure(trn_patch_tree *tree, bool all);
/* Whether splitting a patch would take one more page of the fine pool, which must be open. */
bool trn_patch_tree_needs_fine_page(const trn_patch_tree *tree, const trn_family *family,
                                    int patch);
void trn_patch_tree_drop_fine_page(trn_patch_tree *tree, trn_family *family);

/* The family must have no children. */
void trn_patch_tree_merge(trn_patch_tree *tree, int32_t index);
/* At once, whatever the weights. It leaves the mesh closed only from the root. */
void trn_patch_tree_merge_below(trn_patch_tree *tree, int32_t index);
/* The family beside a patch, if the patch there is split. */
int32_t trn_patch_tree_beside(const trn_patch_tree *tree, const trn_family *family, int patch,
                              int side);
/* The lowest and highest that any ground can be. */
void trn_patch_tree_bounds(const trn_patch_tree *tree, float *low, float *high);
/* The same within the square (x, z) of those that are 1 << shift units a side. */
void trn_patch_tree_bounds_of(const trn_patch_tree *tree, int32_t x, int32_t z, int32_t shift,
                              float *low, float *high);
/* `index` may be TRN_NO_FAMILY. */
void trn_patch_tree_wake(trn_patch_tree *tree, int32_t index, uint8_t reasons);

static inline int32_t trn_patch_start(const trn_family *family, int patch, int axis)
{
    return axis ? family->patches[patch].z : family->patches[patch].x;
}

static inline void trn_family_set_weight(trn_family *family, uint8_t weight)
{
    family->weight = weight;
    for (int patch = 0; patch < 4; patch++) {
        family->patches[patch].weight = weight;
        for (int axis = 0; axis < 2; axis++)
            family->patches[patch].edges[trn_opposite(trn_outer_side(patch, axis))] = weight;
    }
}

static inline void trn_family_set_edge(trn_family *family, int side, uint8_t weight)
{
    const int axis = side & 1;
    const int first = (side >> 1) << axis;
    family->edges[side] = weight;
    family->patches[first].edges[side] = family->patches[first + (2 >> axis)].edges[side] = weight;
}

/* The lines that bound a family's patches, in metres from a point: [axis][0 to 2]. */
static inline void trn_family_lines(const trn_vertex_lattice *lattice, const trn_family *family,
                                    const double from[3], float lines[2][3])
{
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < 3; line++) {
            const int32_t at =
                trn_patch_start(family, 0, axis) + (line << (family->shift + TRN_PATCH_SHIFT));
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
    const float low = family->lows[patch];
    const float rise = (family->highs[patch] - low) / 2;
    return (trn_box){{(x[0] + x[1]) / 2, (float)(low - from_height) + rise, (z[0] + z[1]) / 2},
                     {(x[1] - x[0]) / 2, rise, (z[1] - z[0]) / 2}};
}

#endif
