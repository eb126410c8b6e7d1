/* Culls the tree into a plain list of patches, nearest first. It knows nothing of drawing. */
#ifndef TRN_LOD_SELECT_H
#define TRN_LOD_SELECT_H

#include "lod/patch_tree.h"

/* What the shaders get of a patch; shaders/surface.glsl unpacks it. */
typedef struct trn_patch {
    int32_t x, z;
    uint8_t edges[4]; /* Weights, by side. */
    uint8_t weight;
    /* Two bits a corner: by how many levels the coarsest patch that touches it is coarser. */
    uint8_t corners;
    uint16_t slot_and_shift; /* slot | shift << 11 */
} trn_patch;

/* Planes face inwards, and are in the map's axes from `origin`. */
typedef struct trn_frustum {
    double origin[3];
    float planes[6][4];
    int32_t plane_count;
    bool keep_holes; /* Also list patches that are nothing but hole. */
    bool measure;    /* Fill in the selection's pixels. */

    bool cull_hidden; /* Leave out patches behind the horizon. */
    trn_eye eye;
    float near_reach; /* From the eye to the near plane's corner. */

    /* Ground within `relief_reach` metres of `relief_centre` may be drawn up to `relief_margin`
     * metres from the smooth surface, in any direction. */
    float relief_margin, relief_reach;
    double relief_centre[3]; /* The view's eye, which a shadow pass does not share. */
} trn_frustum;

typedef struct trn_selection {
    trn_patch *patches; /* Those without holes from the front; those with holes from the back. */
    int32_t capacity;
    int32_t solid, holed;
    float pixels; /* Roughly their area on screen, with the parts that are hidden or outside. */
} trn_selection;

/* The capacity must be at least 3 * tree->count + 1. */
void trn_select(const trn_patch_tree *tree, const trn_frustum *frustum, trn_selection *selection);

#endif
