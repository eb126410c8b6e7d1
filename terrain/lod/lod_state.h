/* All that level of detail keeps for one eye. */
#ifndef TRN_LOD_LOD_STATE_H
#define TRN_LOD_LOD_STATE_H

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
    trn_gaze gaze;
    trn_budget_pressure budget;
    uint32_t pressed_by; /* The terrain_budget flags that last raised the pressure. */
    int32_t tile_limit;
    bool pressure_changed;
    float catch_up; /* Seconds left in which the tiles that a cut needs appear without easing. */
    int64_t usual_work; /* On the mesh, as trn_refinement counts it: a slow mean. */
    int32_t uploads;    /* The last update's, or all that a cut may make. */
    bool behind;        /* The last update left some of the mesh's work undone. */
    trn_wanted mesh_wants[TRN_MAX_WANTED]; /* What the mesh awaited then. */
    int32_t mesh_want_count;

    trn_page_set pages[2]; /* Slopes, and pictures. */
    /* As things were when they were last chosen. */
    trn_page_search search;
    trn_eye page_eye;
    int32_t page_views;
    trn_fine_shading fine;
    bool draws_fine_edits;

    bool settled; /* Nothing is changing, awaited or missing. */
} trn_lod;

#endif
