/* Lists the families that nearer ground does not hide, in a way that holds for some frames.
 *
 * The horizon is most of the cost of culling, so a pass allows for where the eye is heading: what
 * occluders hide when they are shrunk by the eye's travel stays hidden all along the way (Wonka,
 * Wimmer and Schmalstieg, "Visibility Preprocessing with Occluder Fusion for Urban Walkthroughs",
 * 2000). An eye that goes elsewhere gets a new pass, so a wrong guess costs only time. */
#ifndef TRN_LOD_OCCLUSION_H
#define TRN_LOD_OCCLUSION_H

#include "lod/frustum.h"

/* The last pass. It starts zeroed. */
typedef struct trn_occlusion {
    trn_frustum frustum;
    float least[3], most[3]; /* The box, from that frustum's origin, in which the eye may move. */
    float travel;            /* To that box's farthest corner. */
    bool saw_holes;          /* Then it holds for that very frustum alone. */
    float occluder_size;     /* The typical width of the patches that showed, in metres. */
    int32_t age;             /* Frames since, unless a new pass would find the very same. */

    double last_eye[3]; /* In the frame before. */
} trn_occlusion;

/* Makes the tree's shown list hold for this frustum. False if no horizon can serve it. */
bool trn_occlusion_update(trn_occlusion *occlusion, trn_patch_tree *tree,
                          const trn_frustum *frustum);

#endif
