#include "draw/view.h"

#include "base/thread.h"

terrain_view *terrain_view_create(terrain_renderer *renderer, terrain_error *error)
{
    if (!renderer) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "A view needs a renderer.");
        return NULL;
    }
    terrain_view *view = TRN_NEW(renderer->host, terrain_view, 1, error);
    if (!view)
        return NULL;
    view->renderer = renderer;
    view->next = renderer->views;
    renderer->views = view;
    view->own_batch.buffer.streamed = view->other_batch.buffer.streamed = true;
    if (trn_lod_init(&view->lod, &renderer->residency, error))
        return view;
    terrain_view_destroy(view);
    return NULL;
}

void terrain_view_destroy(terrain_view *view)
{
    if (!view)
        return;
    terrain_renderer *renderer = view->renderer;
    terrain_view **link = &renderer->views;
    while (*link != view)
        link = &(*link)->next;
    *link = view->next;
    trn_lod_free(&view->lod);
    trn_timer_destroy(&view->timer, renderer->device);
    trn_buffer_free(renderer->device, &view->own_batch.buffer);
    trn_buffer_free(renderer->device, &view->other_batch.buffer);
    trn_free(renderer->host, view->selection.patches);
    trn_free(renderer->host, view);
}

/* Room for the whole of the largest tree, so that no steady frame allocates. */
static bool reserve_selection(terrain_view *view, terrain_error *error)
{
    const int32_t capacity = 3 * view->lod.tree.capacity + 1;
    if (view->selection.capacity >= capacity)
        return true;
    trn_patch *patches = TRN_RESERVE(view->renderer->host, trn_patch, (size_t)capacity, error);
    if (!patches)
        return false;
    trn_free(view->renderer->host, view->selection.patches);
    view->selection = (trn_selection){.patches = patches, .capacity = capacity};
    return true;
}

static bool update_detail(terrain_view *view, double elapsed, uint32_t flags, terrain_error *error)
{
    terrain_renderer *renderer = view->renderer;
    const trn_pace pace = flags & TERRAIN_UPDATE_SETTLE ? TRN_PACE_SETTLE
                          : flags & TERRAIN_UPDATE_CUT  ? TRN_PACE_CUT
                                                        : TRN_PACE_EASE;
    const uint64_t uploads = renderer->residency.uploads_made;
    renderer->device->call->begin_uploads(renderer->device, renderer->restore_state);
    const bool updated = trn_lod_update(&view->lod, &view->detail_camera.lod, elapsed, pace, error);
    trn_atlas_finish(&renderer->atlas, &renderer->residency);
    renderer->device->call->end_uploads(renderer->device);
    view->tiles_uploaded = (uint32_t)(renderer->residency.uploads_made - uploads);
    view->eased_updates = pace == TRN_PACE_EASE && view->updated ? view->eased_updates + 1 : 0;
    view->own_batch.current = view->other_batch.current = false;
    view->updated = updated && reserve_selection(view, error);
    if (view->updated)
        trn_uniforms_for_view(&view->uniforms, &view->lod, &renderer->atlas,
                              renderer->detail.texture.width, view->anchor);
    return view->updated;
}

bool terrain_view_update(terrain_view *view, const terrain_camera *camera, double elapsed,
                         uint32_t flags, terrain_error *error)
{
    const double start = trn_seconds();
    if (!view || !(elapsed >= 0) || flags & ~(uint32_t)(TERRAIN_UPDATE_CUT | TERRAIN_UPDATE_SETTLE))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "An update needs a view, an elapsed time of 0 or more, and known flags.");
    trn_camera taken;
    if (!trn_camera_take(&taken, camera, &view->renderer->placement, error) ||
        !trn_renderer_sync(view->renderer, error))
        return false;
    view->camera = taken;
    view->asked = true;
    trn_timer_next_frame(&view->timer);
    view->draw_seconds = 0;
    if (taken.width == 0)
        return true;
    if (!view->renderer->values.debug.freeze || view->detail_camera.width == 0)
        view->detail_camera = taken;
    const bool updated = update_detail(view, elapsed, flags, error);
    view->update_seconds = trn_seconds() - start;
    return updated;
}

bool terrain_view_get_stats(terrain_view *view, terrain_view_stats *stats, terrain_error *error)
{
    if (!view)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Statistics need a view.");
    const terrain_renderer *renderer = view->renderer;
    terrain_view_stats own = {
        .backend = renderer->backend.in_use,
        .settled = view->lod.settled,
        .budget_bound = trn_lod_is_budget_bound(&view->lod),
        .patches = (uint32_t)(view->own_batch.solid + view->own_batch.holed),
        .triangles = view->own_batch.triangles,
        .mean_triangle_pixels = view->mean_triangle_pixels,
        .tiles_uploaded = view->tiles_uploaded,
        .gpu_bytes = renderer->atlas.bytes,
        .update_ms = 1e3 * view->update_seconds,
        .draw_ms = 1e3 * view->draw_seconds,
        .gpu_ms = trn_timer_milliseconds(&view->timer, renderer->device),
    };
    for (int pool = 0; pool < TRN_POOL_COUNT; pool++)
        own.tiles_resident += (uint32_t)renderer->residency.pools[pool].filled;
    for (const terrain_view *each = renderer->views; each; each = each->next)
        own.tiles_pending += (uint32_t)each->lod.wants.count;
    return TRN_GIVE(stats, &own, "terrain_view_stats", error);
}
