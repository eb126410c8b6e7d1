/* Chooses the pages of fine edits that one view's shading reads, by the size of their cells on
 * screen, and keeps them current. */
#ifndef TRN_LOD_FINE_SHADING_H
#define TRN_LOD_FINE_SHADING_H

#include "lod/split_wishes.h"

/* It starts zeroed, but for a coverage of 1. */
typedef struct trn_fine_shading {
    trn_tile_key pages[TRN_MAX_SLOTS / 2];
    uint16_t slots[TRN_MAX_SLOTS / 2];
    bool holds[TRN_MAX_SLOTS];
    int32_t count;

    /* As things were when they were chosen. */
    trn_eye eye;
    trn_cone cone;
    trn_sight sight;
    int32_t share;
    float margin;   /* Metres that the eye may move before they are chosen again. */
    float coverage; /* The share of the wanted reach that the budget allows. */
    float reach;    /* A level shows up to this many of its own cells from the eye. */

    bool must_choose, pending;
    uint64_t staleness; /* The pool's, when they were last looked through. */
} trn_fine_shading;

void trn_fine_shading_free(trn_fine_shading *shading, trn_fine_pool *pool);

/* These need the world frozen, and the pool open. The first adds the pages that an edit calls for,
 * once the tree has taken it. */
void trn_fine_shading_take_edit(trn_fine_shading *shading, const trn_patch_tree *tree,
                                const trn_change *change);
void trn_fine_shading_choose(trn_fine_shading *shading, const trn_patch_tree *tree,
                             const trn_split_criteria *criteria, float texel_pixels);
/* Writes shading that is missing or out of date, as far as one update allows. */
void trn_fine_shading_fetch(trn_fine_shading *shading, trn_residency *residency, bool all,
                            trn_wanted_tiles *wants);

#endif
