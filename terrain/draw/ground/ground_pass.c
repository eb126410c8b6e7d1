/* The passes that draw or capture the ground. */
#include "draw/render_pass.h"

enum {
    CAPTURED_TRIANGLES = 1 << 17
};

/* Culls, unless the view's own batch holds the result already. */
static const trn_patch_batch *find_batch(const trn_render_pass *pass, const trn_geometry *geometry,
                                         terrain_error *error)
{
    terrain_view *view = pass->view;
    terrain_device *device = view->renderer->device;
    const bool captured = pass->shading->kind == TRN_SHADING_CAPTURE;
    const bool own = pass->own_camera && !captured;
    /* Distant patches get a program without the layers' pictures, which needs fewer registers. */
    const bool splits =
        trn_shading_uses_material(pass->shading) && view->lod.criteria.eye.flat_radius == 0;
    const trn_batch_request request = {.frustum = pass->frustum,
                                       .geometry = *geometry,
                                       .finest_relief = (int32_t)pass->uniforms.relief.w,
                                       .picture_reach = splits ? view->lod.caches.picture_reach : 0,
                                       .by_level = geometry->stages == &trn_grid_stages ||
                                                   device->software || captured ||
                                                   view->lod.values.debug.wireframe,
                                       .counts = own};
    trn_patch_batch *batch = own ? &view->own_batch : &view->other_batch;
    if (own && trn_patch_batch_serves(batch, &request))
        return batch;
    if (!trn_patch_batch_fill(batch, &view->lists, &view->lod, device, &request, error))
        return NULL;
    if (pass->frustum.measure && own)
        view->mean_triangle_pixels =
            view->lists.selection.pixels / fmax((double)batch->triangles, 1);
    return batch;
}

/* Whether to compile for a run now, and not when it first comes into view. */
static bool is_expected(const trn_render_pass *pass, uint32_t switches)
{
    const trn_lod *lod = &pass->view->lod;
    const terrain_renderer *renderer = pass->view->renderer;
    const bool holes = trn_world_map(renderer->world)->voids > 0 || renderer->device->rehearsing;
    return (!(switches & TRN_HOLES) || holes) &&
           (!(switches & TRN_RELIEF) || lod->caches.relief_range > 0) &&
           (!(switches & TRN_DISTANT) || trn_shading_uses_material(pass->shading)) &&
           pass->shading->kind != TRN_SHADING_CAPTURE;
}

/* Readies every program before anything is drawn, so that a refused one leaves the picture alone.
 */
static bool compile_programs(const trn_render_pass *pass, const trn_patch_batch *batch,
                             const trn_geometry *geometry, terrain_error *error)
{
    for (int i = 0; i < TRN_PATCH_RUNS; i++) {
        const trn_patch_run *run = &batch->runs[i];
        if ((run->count > 0 || is_expected(pass, run->switches)) &&
            !trn_pass_pipeline(pass, trn_stages_for(geometry, run),
                               geometry->switches | run->switches, error))
            return false;
    }
    return true;
}

static bool draw_runs(trn_render_pass *pass, const trn_patch_batch *batch,
                      const trn_geometry *geometry, trn_grid_form form, terrain_error *error)
{
    const trn_backend *backend = &pass->view->renderer->backend;
    const bool captured = pass->shading->kind == TRN_SHADING_CAPTURE;
    pass->uniforms_sent &= pass->uniforms.layout.y == geometry->diagonals;
    pass->uniforms.layout.y = geometry->diagonals;
    uint32_t in_use = UINT32_MAX;
    for (int i = 0; i < TRN_PATCH_RUNS; i++) {
        const trn_patch_run *run = &batch->runs[i];
        if (run->count == 0)
            continue;
        const terrain_handle buffer =
            run->switches & TRN_RELIEF ? batch->relief.handle : batch->plain.handle;
        if ((run->switches != in_use && !trn_pass_use(pass, trn_stages_for(geometry, run),
                                                      geometry->switches | run->switches, error)) ||
            !trn_backend_submit(backend, geometry, form, buffer, run,
                                captured ? CAPTURED_TRIANGLES : 0, error))
            return false;
        in_use = run->switches;
    }
    return true;
}

/* Falls back to the vertex-only back end, if the driver refuses the tessellator's programs. */
static const trn_patch_batch *prepare_ground(trn_render_pass *pass, trn_geometry *geometry,
                                             terrain_error *error)
{
    trn_backend *backend = &pass->view->renderer->backend;
    *geometry = trn_backend_geometry(backend, &pass->view->lod.values);
    terrain_error why;
    const trn_patch_batch *batch = find_batch(pass, geometry, &why);
    if (batch && compile_programs(pass, batch, geometry, &why))
        return batch;
    if (!batch || geometry->stages == &trn_grid_stages || why.code != TERRAIN_ERROR_GRAPHICS) {
        trn_set_error(error, why.code, "%s", why.message);
        return NULL;
    }
    *geometry = trn_vertex_geometry(&pass->view->lod.values);
    batch = find_batch(pass, geometry, error);
    if (!batch || !compile_programs(pass, batch, geometry, error))
        return NULL;
    trn_backend_give_up(backend, &why);
    return batch;
}

bool terrain_view_draw(terrain_view *view, const terrain_pass *given, terrain_error *error)
{
    trn_render_pass pass;
    if (!trn_pass_begin(&pass, view, given, NULL, error))
        return false;
    if (pass.empty)
        return true;
    trn_geometry geometry;
    const trn_patch_batch *batch = prepare_ground(&pass, &geometry, error);
    bool drawn = batch && draw_runs(&pass, batch, &geometry, TRN_GRID_TRIANGLES, error);
    if (drawn && trn_pass_turn_to_wire(&pass)) {
        const bool lines = !view->renderer->device->draws_wireframe;
        geometry = lines ? trn_vertex_geometry(&view->lod.values) : geometry;
        drawn =
            draw_runs(&pass, batch, &geometry, lines ? TRN_GRID_LINES : TRN_GRID_TRIANGLES, error);
    }
    trn_pass_end(&pass);
    return drawn;
}

bool terrain_view_capture(terrain_view *view, const terrain_pass *given,
                          terrain_triangles_fn receive, void *user, terrain_error *error)
{
    trn_render_pass pass;
    const trn_capture capture = {receive, user, CAPTURED_TRIANGLES};
    if (!trn_pass_begin(&pass, view, given, &capture, error))
        return false;
    if (pass.empty)
        return true;
    const trn_grid_form form =
        view->renderer->device->captures_indexed_draws ? TRN_GRID_TRIANGLES : TRN_GRID_UNINDEXED;
    trn_geometry geometry;
    const trn_patch_batch *batch = prepare_ground(&pass, &geometry, error);
    const bool captured = batch && draw_runs(&pass, batch, &geometry, form, error);
    trn_pass_end(&pass);
    return captured;
}
