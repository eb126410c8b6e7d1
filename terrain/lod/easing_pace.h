/* How far a family's weights may move in one update, so that nobody sees the ground jump. */
#ifndef TRN_LOD_EASING_PACE_H
#define TRN_LOD_EASING_PACE_H

#include "lod/split_wishes.h"

/* From 1 to TRN_FULL. */
typedef struct trn_strides {
    uint8_t weight, edges[4];
} trn_strides;

/* `seconds` may be infinite. The family must not be the root. */
trn_strides trn_strides_of(const trn_split_criteria *criteria, const trn_patch_tree *tree,
                           const trn_family *family, float seconds);

#endif
