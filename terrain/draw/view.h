/* One eye's detail, and what its passes share. */
#ifndef TRN_DRAW_VIEW_H
#define TRN_DRAW_VIEW_H

#include "draw/pass_camera.h"
#include "draw/pass_timer.h"
#include "draw/renderer.h"
#include "draw/view_uniforms.h"
#include "lod/lod.h"

/* Culled patches in a buffer: those without holes, then those with. */
typedef struct trn_patch_batch {
    trn_buffer buffer;
    trn_frustum frustum;
    bool current; /* It is what culling by that frustum would give now. */
    int32_t solid, holed;
    double reach; /* If not 0, the last `distant` solid patches lie beyond this. */
    int32_t distant;
    uint64_t triangles;
} trn_patch_batch;

struct terrain_view {
    terrain_renderer *renderer;
    terrain_view *next;
    trn_lod lod;
    bool asked, updated; /* An update was called; the last one with pixels succeeded. */
    trn_camera camera;
    trn_camera detail_camera; /* The same, unless debug.freeze has kept an earlier one. */

    double anchor[3];
    trn_view_uniforms uniforms;
    trn_selection selection;
    /* A depth pre-pass and the pass after it share the first, whatever comes between. */
    trn_patch_batch own_batch, other_batch;

    trn_pass_timer timer;
    uint32_t tiles_uploaded;
    double mean_triangle_pixels;
    uint32_t eased_updates; /* Since the last cut. */
    double update_seconds, draw_seconds;
};

#endif
