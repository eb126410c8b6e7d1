#include "draw/view.h"

#include <terrain/query.h>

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
    trn_patch_batch_free(&view->own_batch, renderer->device);
    trn_patch_batch_free(&view->other_batch, renderer->device);
    trn_caches_free(&view->caches, renderer->device);
    trn_patch_lists_free(&view->lists, renderer->host);
    trn_free(renderer->host, view);
}

terrain_bindings trn_view_ground_bindings(const terrain_view *view)
{
    terrain_bindings bindings = {0};
    trn_atlas_bind(&view->renderer->atlas, &bindings);
    bindings.textures[TRN_SLOT_DETAIL] =
        trn_bind_texture(&view->renderer->detail.texture, TERRAIN_FILTER_TILING);
    return bindings;
}

static bool fill_caches(terrain_view *view, bool at_once, terrain_error *error)
{
    terrain_renderer *renderer = view->renderer;
    terrain_device *device = renderer->device;
    const uint32_t switches =
        (trn_vertex_geometry(&view->lod.values).switches & (TRN_CUBIC | TRN_DETAIL)) |
        trn_edited_switch(renderer);
    terrain_bindings bindings = trn_view_ground_bindings(view);
    const terrain_device_pass pass = {.restore_state = renderer->restore_state, .off_screen = true};
    bool filled = device->call->begin_pass(device, &pass, error) &&
                  device->call->write_buffer(device, &renderer->view_block, &view->uniforms,
                                             sizeof view->uniforms, "uniforms", error);
    bindings.blocks[TRN_BLOCK_VIEW] = renderer->view_block.handle;
    trn_timer_stamp(&view->timer, device);
    filled = filled &&
             trn_caches_fill(&view->caches, &renderer->look, switches, at_once, &bindings, error);
    trn_timer_stamp(&view->timer, device);
    device->call->end_pass(device);
    return filled;
}

static bool update_caches(terrain_view *view, bool for_materials, bool at_once,
                          terrain_error *error)
{
    trn_look *look = &view->renderer->look;
    const trn_cache_request request = {&view->lod, view->relief_centre, for_materials, at_once};
    view->caches_placed = for_materials;
    return (!(for_materials || view->lod.caches.relief_range > 0) ||
            trn_look_prepare(look, error)) &&
           trn_caches_place(&view->caches, look, &request, view->anchor, &view->uniforms, error) &&
           (!trn_caches_have_work(&view->caches, false) || fill_caches(view, at_once, error));
}

bool trn_view_prepare_materials(terrain_view *view, terrain_error *error)
{
    trn_look *look = &view->renderer->look;
    view->uses_materials = true;
    const bool current =
        view->caches_placed && look->textures_tried &&
        (view->caches.near.shape.levels == 0 || view->caches.look_revision == look->revision);
    if (!current && !update_caches(view, true, true, error)) {
        view->updated = false;
        return false;
    }
    return trn_look_report(look, error);
}

/* With no perspective, detail lies round the point where the view's axis meets the ground. */
static void find_relief_centre(terrain_view *view)
{
    const trn_eye *eye = &view->lod.criteria.eye;
    const double forward[3] = {eye->forward[0], eye->forward[1], eye->forward[2]};
    terrain_hit hit = {.distance = INFINITY};
    if (eye->flat_radius > 0 && view->lod.caches.relief_range > 0)
        terrain_cast_ray(view->renderer->world, eye->position, forward, INFINITY, TERRAIN_NO_WAIT,
                         &hit);
    memcpy(view->relief_centre, isfinite(hit.distance) ? hit.position : eye->position,
           sizeof hit.position);
}

/* The views share the tiles, so what one uploads outdates the caches of all. */
static void pass_on_changes(terrain_view *view)
{
    terrain_renderer *renderer = view->renderer;
    trn_atlas *atlas = &renderer->atlas;
    renderer->look.revision += atlas->arrival_count > TRN_MOST_ARRIVALS;
    for (terrain_view *each = renderer->views; each; each = each->next)
        for (int32_t i = 0; i < trn_least(atlas->arrival_count, TRN_MOST_ARRIVALS); i++)
            trn_caches_note_tile(&each->caches, &each->lod, atlas->arrivals[i]);
    atlas->arrival_count = 0;

    trn_fine_pool *fine = &renderer->residency.fine;
    renderer->look.revision += fine->arrival_count > TRN_MOST_FINE_ARRIVALS;
    for (terrain_view *each = renderer->views; each; each = each->next)
        for (int32_t i = 0; i < trn_least(fine->arrival_count, TRN_MOST_FINE_ARRIVALS); i++)
            trn_caches_note_fine_page(&each->caches, &each->lod, &fine->arrivals[i]);
    fine->arrival_count = 0;

    if (view->edit_revision == view->lod.edit_revision)
        return;
    trn_world_freeze(renderer->world);
    trn_change change;
    while (view->edit_revision < view->lod.edit_revision &&
           trn_world_next_change(renderer->world, &view->edit_revision, &change))
        trn_caches_note_edit(&view->caches, &view->lod, &change);
    trn_world_thaw(renderer->world);
}

static bool update_detail(terrain_view *view, double elapsed, uint32_t flags, terrain_error *error)
{
    terrain_renderer *renderer = view->renderer;
    trn_lod *lod = &view->lod;
    const trn_pace pace = flags & TERRAIN_UPDATE_SETTLE ? TRN_PACE_SETTLE
                          : flags & TERRAIN_UPDATE_CUT  ? TRN_PACE_CUT
                                                        : TRN_PACE_EASE;
    const uint64_t uploads = renderer->residency.uploads_made;
    const uint64_t tree_revision = lod->tree.revision, values_revision = lod->values_revision;
    renderer->device->call->begin_uploads(renderer->device, renderer->restore_state);
    const bool updated = trn_lod_update(lod, &view->detail_camera.lod, elapsed, pace, error);
    trn_atlas_finish(&renderer->atlas, &renderer->residency);
    renderer->device->call->end_uploads(renderer->device);
    view->tiles_uploaded = (uint32_t)(renderer->residency.uploads_made - uploads);
    view->eased_updates = pace == TRN_PACE_EASE && view->updated ? view->eased_updates + 1 : 0;
    view->own_batch.current &= tree_revision == lod->tree.revision &&
                               values_revision == lod->values_revision && pace == TRN_PACE_EASE &&
                               view->tiles_uploaded == 0;
    view->updated = false;
    if (!updated || !trn_patch_lists_reserve(&view->lists, renderer->host, lod, error))
        return false;
    trn_uniforms_for_view(&view->uniforms, lod, &renderer->atlas, renderer->detail.texture.width,
                          view->anchor);
    find_relief_centre(view);
    pass_on_changes(view);
    /* A style that has no materials gives up their caches, until a pass asks for them again. */
    view->uses_materials &= renderer->look.values.style == TRN_STYLE_NATURAL || renderer->shadings;
    view->updated = update_caches(view, view->uses_materials, pace == TRN_PACE_SETTLE, error);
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
        !trn_device_may_update(view->renderer->device, error) ||
        !trn_renderer_sync(view->renderer, error) ||
        !trn_backend_follow_probe(&view->renderer->backend, error))
        return false;
    view->own_batch.current &=
        trn_cameras_agree(&view->camera, &taken) && view->camera.width == taken.width;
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
    return updated && trn_device_works(view->renderer->device, error);
}

bool terrain_view_get_stats(terrain_view *view, terrain_view_stats *stats, terrain_error *error)
{
    if (!view)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Statistics need a view.");
    const terrain_renderer *renderer = view->renderer;
    const uint32_t budgets = trn_lod_binding_budgets(&view->lod) | view->lod.caches.binding_budgets;
    terrain_view_stats own = {
        .backend = renderer->backend.in_use,
        .settled = view->lod.settled && !trn_caches_have_work(&view->caches, true),
        .budget_bound = budgets != 0,
        .binding_budgets = budgets,
        .tiles_missing = trn_lod_missing_tiles(&view->lod),
        .max_level = view->own_batch.max_level,
        .cache_bytes = trn_caches_bytes(&view->caches),
        .patches = view->own_batch.patch_count,
        .triangles = view->own_batch.triangles,
        .mean_triangle_pixels = view->mean_triangle_pixels,
        .tiles_uploaded = view->tiles_uploaded,
        .gpu_bytes = renderer->atlas.bytes + renderer->atlas.fine_bytes,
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
