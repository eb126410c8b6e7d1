/* Culls the tree into a plain list of patches, nearest first. It knows nothing of drawing. */
#ifndef TRN_LOD_SELECT_H
#define TRN_LOD_SELECT_H

#include "lod/occlusion.h"

typedef struct trn_selection {
    trn_patch *patches; /* Those without holes from the front; those with holes from the back. */
    int32_t capacity;
    int32_t solid, holed;
    float pixels; /* Roughly their area on screen, with the parts that are hidden or outside. */
    trn_occlusion occlusion; /* Kept from call to call. It starts zeroed. */
} trn_selection;

/* The capacity must be at least 3 * tree->capacity + 1. */
void trn_select(trn_patch_tree *tree, const trn_frustum *frustum, trn_selection *selection);

#endif
