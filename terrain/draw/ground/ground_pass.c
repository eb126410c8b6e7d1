/* The passes that draw or capture the ground. */
#include "draw/ground/distant_patches.h"
#include "draw/render_pass.h"

enum {
    CAPTURED_PATCHES = 2048,
    MOST_TRIANGLES_A_PATCH = 2 * (TRN_PATCH_CELLS + 1) * (TRN_PATCH_CELLS + 1)
};

static bool same_frustum(const trn_frustum *a, const trn_frustum *b)
{
    return a->plane_count == b->plane_count && a->keep_holes == b->keep_holes &&
           a->cull_hidden == b->cull_hidden;
}

/* Culls, unless the batch holds the result already. */
static const trn_patch_batch *fill_batch(const trn_render_pass *pass, trn_patch_batch *batch,
                                         const trn_geometry *geometry, terrain_error *error)
{
    terrain_view *view = pass->view;
    trn_device *device = view->renderer->device;
    const double reach = trn_distant_reach(pass);
    if (batch->current && same_frustum(&batch->frustum, &pass->frustum) &&
        (reach == 0 || reach == batch->reach))
        return batch;

    trn_selection *selection = &view->selection;
    trn_select(&view->lod.tree, &pass->frustum, selection);
    const int32_t count = selection->solid + selection->holed;
    memmove(&selection->patches[selection->solid],
            &selection->patches[selection->capacity - selection->holed],
            (size_t)selection->holed * sizeof(trn_patch));
    const int32_t distant =
        reach > 0 ? trn_distant_sort(pass, reach, selection->patches, selection->solid) : 0;
    batch->current = false;
    if (!device->call->write_buffer(device, &batch->buffer, selection->patches,
                                    (size_t)count * sizeof(trn_patch), "the list of patches",
                                    error))
        return NULL;
    *batch =
        (trn_patch_batch){.buffer = batch->buffer,
                          .frustum = pass->frustum,
                          .current = batch == &view->own_batch,
                          .solid = selection->solid,
                          .holed = selection->holed,
                          .reach = reach,
                          .distant = distant,
                          .triangles = trn_count_triangles(geometry, selection->patches, count)};
    if (pass->frustum.measure && batch->current)
        view->mean_triangle_pixels = selection->pixels / fmax((double)batch->triangles, 1);
    return batch;
}

static bool use_ground_program(trn_render_pass *pass, trn_geometry *geometry, uint32_t more,
                               terrain_error *error)
{
    terrain_renderer *renderer = pass->view->renderer;
    terrain_error why;
    pass->uniforms_sent &= pass->uniforms.layout.y == geometry->diagonals;
    pass->uniforms.layout.y = geometry->diagonals;
    if (trn_pass_use(pass, geometry->stages, geometry->switches | more, &why))
        return true;
    if (geometry->stages == &trn_grid_stages || why.code != TERRAIN_ERROR_GRAPHICS)
        return TRN_FAIL(error, why.code, "%s", why.message);

    *geometry = trn_vertex_geometry(&pass->view->lod.values);
    if (!use_ground_program(pass, geometry, more, error))
        return false;
    trn_backend_give_up(&renderer->backend, &why);
    return true;
}

static bool draw_batch(trn_render_pass *pass, const trn_patch_batch *batch, trn_geometry geometry,
                       trn_grid_form form, terrain_error *error)
{
    const terrain_renderer *renderer = pass->view->renderer;
    const bool has_voids = trn_world_map(renderer->world)->voids > 0;
    const bool has_reach = trn_distant_reach(pass) > 0;
    const int32_t distant = has_reach ? batch->distant : 0;
    /* A discard costs the GPU its early depth test, so only patches with holes pay for one. */
    const struct {
        uint32_t switches;
        int32_t count;
        bool expected; /* Then compile for it now, and not when it first comes into view. */
    } parts[] = {{0, batch->solid - distant, has_reach},
                 {TRN_DISTANT, distant, has_reach},
                 {TRN_HOLES, batch->holed, has_voids}};
    int32_t first = 0;
    for (size_t i = 0; i < TRN_COUNT(parts); first += parts[i++].count) {
        if (parts[i].count == 0 && !parts[i].expected)
            continue;
        if (!use_ground_program(pass, &geometry, parts[i].switches, error) ||
            !trn_backend_submit(&renderer->backend, &geometry, form, batch->buffer.handle, first,
                                parts[i].count, error))
            return false;
    }
    return true;
}

bool terrain_view_draw(terrain_view *view, const terrain_pass *given, terrain_error *error)
{
    trn_render_pass pass;
    if (!trn_pass_begin(&pass, view, given, NULL, error))
        return false;
    if (pass.empty)
        return true;
    const trn_values *values = &view->lod.values;
    const trn_geometry geometry = trn_backend_geometry(&view->renderer->backend, values);
    const trn_patch_batch *batch = fill_batch(
        &pass, pass.own_camera ? &view->own_batch : &view->other_batch, &geometry, error);
    bool drawn = batch && draw_batch(&pass, batch, geometry, TRN_GRID_TRIANGLES, error);
    if (drawn && trn_pass_turn_to_wire(&pass))
        drawn = !view->renderer->device->draws_wireframe
                    ? draw_batch(&pass, batch, trn_vertex_geometry(values), TRN_GRID_LINES, error)
                    : draw_batch(&pass, batch, geometry, TRN_GRID_TRIANGLES, error);
    trn_pass_end(&pass);
    return drawn;
}

bool terrain_view_capture(terrain_view *view, const terrain_pass *given,
                          terrain_triangles_fn receive, void *user, terrain_error *error)
{
    trn_render_pass pass;
    const trn_capture capture = {receive, user, CAPTURED_PATCHES * MOST_TRIANGLES_A_PATCH};
    if (!trn_pass_begin(&pass, view, given, &capture, error))
        return false;
    if (pass.empty)
        return true;
    const terrain_renderer *renderer = view->renderer;
    trn_geometry geometry = trn_backend_geometry(&renderer->backend, &view->lod.values);
    const trn_patch_batch *batch = fill_batch(&pass, &view->other_batch, &geometry, error);
    const int32_t count = batch ? batch->solid + batch->holed : 0;
    const trn_grid_form form =
        renderer->device->captures_indexed_draws ? TRN_GRID_TRIANGLES : TRN_GRID_UNINDEXED;
    bool ok = batch && use_ground_program(&pass, &geometry, 0, error);
    for (int32_t first = 0; ok && first < count; first += CAPTURED_PATCHES)
        ok = trn_backend_submit(&renderer->backend, &geometry, form, batch->buffer.handle, first,
                                trn_least(count - first, CAPTURED_PATCHES), error);
    trn_pass_end(&pass);
    return ok;
}
