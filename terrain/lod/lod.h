/* One eye's level of detail, from frame to frame: its tree, its pages and the tiles it asks for. */
#ifndef TRN_LOD_LOD_H
#define TRN_LOD_LOD_H

#include "lod/budget_pressure.h"
#include "lod/cache_plan.h"
#include "lod/fine_shading.h"
#include "lod/relief_margin.h"
#include "lod/shading_pages.h"
#include "lod/split_wishes.h"

typedef struct trn_lod {
    trn_residency *residency;
    trn_stream *stream;
    trn_wanted_tiles wants;

    trn_values values;
    uint64_t values_revision, edit_revision, detail_revision;
    trn_detail_roughness roughness;

    trn_cache_plan caches;
    trn_relief_margin margin;
    trn_patch_tree tree;
    trn_split_criteria criteria;
    trn_budget_pressure budget;
    uint32_t pressed_by; /* The terrain_budget flags that last raised the pressure. */
    int32_t tile_limit;
    bool pressure_changed;
    float catch_up; /* Seconds left in which the tiles that a cut needs appear without easing. */

    trn_page_set pages[2]; /* Slopes, and pictures. */
    /* As things were when they were last chosen. */
    trn_page_search search;
    trn_eye page_eye;
    int32_t page_views;
    trn_fine_shading fine;
    bool draws_fine_edits;

    bool settled; /* Nothing is changing, awaited or missing. */
} trn_lod;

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
