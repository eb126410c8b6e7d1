/* One eye's level of detail, from frame to frame: its tree, its pages and the tiles it asks for. */
#ifndef TRN_LOD_LOD_H
#define TRN_LOD_LOD_H

#include "lod/lod_state.h"

/* `lod` must be zeroed, and stay in place. Free it even if this fails. */
bool trn_lod_init(trn_lod *lod, trn_residency *residency, terrain_error *error);
void trn_lod_free(trn_lod *lod);

typedef enum trn_pace {
    TRN_PACE_EASE,
    TRN_PACE_CUT,
    TRN_PACE_SETTLE
} trn_pace;

/* Call it thawed. It fails only for want of memory, when the triangle budget has grown. */
bool trn_lod_update(trn_lod *lod, const trn_eye *eye, double elapsed, trn_pace pace,
                    terrain_error *error);

/* The tiles that the last update needed and could not read; counting stops at TRN_MAX_WANTED. They
 * come by themselves once reads work again. */
uint32_t trn_lod_missing_tiles(const trn_lod *lod);
/* The terrain_budget flags of the budgets that cost it detail. */
uint32_t trn_lod_binding_budgets(const trn_lod *lod);

#endif
