#include "draw/renderer.h"

#include "draw/view.h"

static bool sync_detail(terrain_renderer *renderer, const trn_world_state *state,
                        terrain_error *error)
{
    if (state->values.surface.detail_height == 0 ||
        renderer->detail.revision == state->detail.revision)
        return true;
    trn_device *device = renderer->device;
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made =
        trn_detail_texture_make(&renderer->detail, device, renderer->host, &state->detail, error);
    device->call->end_uploads(device);
    return made;
}

bool trn_renderer_sync(terrain_renderer *renderer, terrain_error *error)
{
    const trn_world_state *state = trn_world_freeze(renderer->world);
    const bool changed = renderer->values_revision != state->values_revision;
    if (changed)
        renderer->values = state->values;
    renderer->values_revision = state->values_revision;
    const bool synced = sync_detail(renderer, state, error);
    trn_world_thaw(renderer->world);
    if (changed) {
        trn_backend_choose(&renderer->backend, renderer->values.tessellation.backend);
        trn_look_configure(renderer->look);
    }
    return synced;
}

static bool create_tile_pools(terrain_renderer *renderer, terrain_error *error)
{
    trn_device *device = renderer->device;
    int32_t capacities[TRN_POOL_COUNT];
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made = trn_atlas_create(&renderer->atlas, device, renderer->world,
                                       renderer->values.streaming.gpu_mb, capacities, error);
    device->call->end_uploads(device);
    return made && trn_residency_init(&renderer->residency, renderer->world, capacities,
                                      trn_atlas_upload, &renderer->atlas, error);
}

terrain_renderer *trn_renderer_create(terrain_world *world, trn_device *device, bool restore_state,
                                      terrain_error *error)
{
    const trn_host *host = trn_world_host(world);
    terrain_renderer *renderer = TRN_NEW(host, terrain_renderer, 1, error);
    if (!renderer) {
        device->call->destroy(device);
        return NULL;
    }
    renderer->world = world;
    renderer->host = host;
    renderer->device = device;
    renderer->restore_state = restore_state;
    renderer->view_block = (trn_buffer){TRN_UNIFORM_BUFFER, .streamed = true};
    TERRAIN_INIT(&renderer->placement);
    for (trn_shading_kind kind = 0; kind < TRN_OWN_SHADINGS; kind++) {
        renderer->own_shadings[kind].renderer = renderer;
        renderer->own_shadings[kind].kind = kind;
    }
    if (trn_backend_create(&renderer->backend, device, host, error))
        renderer->look = trn_look_create(renderer, error);
    if (renderer->look && trn_renderer_sync(renderer, error) && create_tile_pools(renderer, error))
        return renderer;
    terrain_renderer_destroy(renderer);
    return NULL;
}

void terrain_renderer_destroy(terrain_renderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->meshes)
        renderer->destroy_meshes(renderer);
    while (renderer->views)
        terrain_view_destroy(renderer->views);
    while (renderer->shadings)
        terrain_shading_destroy(renderer->shadings);
    for (trn_shading_kind kind = 0; kind < TRN_OWN_SHADINGS; kind++)
        trn_shading_forget_programs(&renderer->own_shadings[kind]);
    trn_look_destroy(renderer->look);
    trn_backend_destroy(&renderer->backend);
    trn_texture_free(renderer->device, &renderer->detail.texture);
    trn_buffer_free(renderer->device, &renderer->view_block);
    trn_residency_free(&renderer->residency);
    trn_atlas_destroy(&renderer->atlas);
    renderer->device->call->destroy(renderer->device);
    trn_free(renderer->host, renderer);
}

void terrain_renderer_abandon(terrain_renderer *renderer)
{
    if (renderer)
        renderer->device->lost = true;
    terrain_renderer_destroy(renderer);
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
