#include "draw/renderer.h"

#include "draw/ground/fine_atlas.h"

static bool sync_detail(terrain_renderer *renderer, const trn_world_state *state,
                        terrain_error *error)
{
    if (state->values.surface.detail_height == 0 ||
        renderer->detail.revision == state->detail.revision)
        return true;
    terrain_device *device = renderer->device;
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made =
        trn_detail_texture_make(&renderer->detail, device, renderer->host, &state->detail, error);
    device->call->end_uploads(device);
    return made;
}

static bool make_room_for_edits(terrain_renderer *renderer, terrain_error *error)
{
    const trn_streaming_values *values = &renderer->values.streaming;
    if (!renderer->residency.world || trn_fine_pool_is_open(&renderer->residency.fine) ||
        !(values->expect_edits ||
          trn_has_fine(trn_world_ground(renderer->world), TRN_HOLDS_SURFACE | TRN_HOLDS_PAINT)))
        return true;
    terrain_device *device = renderer->device;
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made =
        trn_fine_atlas_open(&renderer->atlas, &renderer->residency, values->edits_gpu_mb, error);
    device->call->end_uploads(device);
    return made;
}

bool trn_renderer_sync(terrain_renderer *renderer, terrain_error *error)
{
    const trn_world_state *state = trn_world_freeze(renderer->world);
    const bool changed = renderer->values_revision != state->values_revision;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst the caches are filled again.
    if ((changed && memcmp(&renderer->values.surface, &state->values.surface,
                           sizeof state->values.surface) != 0) ||
        renderer->detail_revision != state->detail.revision)
        renderer->look.revision++;
    if (changed) {
        renderer->values = state->values;
        renderer->relief_range = state->relief_range;
        trn_look_configure(&renderer->look, state);
    }
    renderer->values_revision = state->values_revision;
    renderer->detail_revision = state->detail.revision;
    const bool synced = sync_detail(renderer, state, error) && make_room_for_edits(renderer, error);
    trn_world_thaw(renderer->world);
    if (changed)
        trn_backend_choose(&renderer->backend, renderer->values.tessellation.backend);
    return synced;
}

bool terrain_renderer_place(terrain_renderer *renderer, const terrain_placement *placement,
                            terrain_error *error)
{
    terrain_placement own;
    if (!TRN_TAKE(&own, placement, "terrain_placement", error))
        return false;
    if (!renderer || !isfinite(own.origin[0] + own.origin[1] + own.origin[2]))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Placing needs a renderer and a finite origin.");
    renderer->placement = own;
    return true;
}
