/* One pass over the tree: eases weights towards what the edge rule wishes, splits and merges. */
#ifndef TRN_LOD_REFINE_H
#define TRN_LOD_REFINE_H

#include "lod/split_wishes.h"

typedef struct trn_refinement {
    const trn_split_criteria *criteria;
    trn_wanted_tiles *wants;
    float seconds;  /* To ease by; infinite to arrive at once. */
    bool renew_all; /* Something other than the eye's position has changed. */
    int32_t family_limit, tile_limit;
    int32_t fine_limit; /* Above 0, even if the fine pool is closed. */

    bool changed;     /* Another pass may change more. */
    uint32_t refused; /* The terrain_budget flags of the limits that kept a patch from splitting. */
} trn_refinement;

/* Needs the world frozen. */
void trn_refine(trn_patch_tree *tree, trn_refinement *refinement);

#endif
