/* One update's work on the tree: eases weights towards what the edge rule wishes, splits and
 * merges. It may stop anywhere and go on in the next update, as each step leaves the mesh closed.
 */
#ifndef TRN_LOD_REFINE_H
#define TRN_LOD_REFINE_H

#include "lod/split_wishes.h"

typedef struct trn_refinement {
    const trn_split_criteria *criteria;
    trn_wanted_tiles *wants;
    float seconds;        /* To ease by; infinite to arrive at once. */
    bool worst_first;     /* It costs more, so it is for when the work may not all be done. */
    int32_t uploads_kept; /* From ground that is out of sight. */
    int32_t family_limit, tile_limit;
    int32_t fine_limit; /* Above 0, even if the fine pool is closed. */

    /* It is used up, in units of about what one wish costs. At 0 or less, some is left undone. */
    int64_t work_left;

    bool changed;     /* Another update may change more. */
    uint32_t refused; /* The terrain_budget flags of the limits that kept a patch from splitting. */
} trn_refinement;

/* Needs the world frozen. */
void trn_refine(trn_patch_tree *tree, trn_refinement *refinement);

#endif
