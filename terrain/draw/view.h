/* One eye's detail, and what its passes share. */
#ifndef TRN_DRAW_VIEW_H
#define TRN_DRAW_VIEW_H

#include "draw/ground/patch_batch.h"
#include "draw/look/material_cache.h"
#include "draw/pass_camera.h"
#include "draw/pass_timer.h"
#include "draw/renderer.h"
#include "draw/view_uniforms.h"
#include "lod/lod.h"

struct terrain_view {
    terrain_renderer *renderer;
    terrain_view *next;
    trn_lod lod;
    bool asked, updated; /* An update was called; the last one with pixels succeeded. */
    trn_camera camera;
    trn_camera detail_camera; /* The same, unless debug.freeze has kept an earlier one. */

    double anchor[3];
    trn_view_uniforms uniforms;
    trn_material_caches caches;
    double relief_centre[3];
    bool uses_materials;    /* Some pass has. */
    bool caches_placed;     /* For the last update, and the look as it is now. */
    uint64_t edit_revision; /* That the caches have heard of. */
    trn_patch_lists lists;
    /* A depth pre-pass and the pass after it share the first, whatever comes between. */
    trn_patch_batch own_batch, other_batch;

    trn_pass_timer timer;
    uint32_t tiles_uploaded;
    double mean_triangle_pixels;
    uint32_t eased_updates; /* Since the last cut. */
    double update_seconds, draw_seconds;
};

/* Brings the caches up to date for a pass that uses the materials. Call it outside any pass. */
bool trn_view_prepare_materials(terrain_view *view, terrain_error *error);
/* The atlas and the detail picture. */
terrain_bindings trn_view_ground_bindings(const terrain_view *view);

/* For every program that reads the ground. */
static inline uint32_t trn_edited_switch(const terrain_renderer *renderer)
{
    return trn_fine_pool_is_open(&renderer->residency.fine) ? TRN_EDITED : 0U;
}

#endif
