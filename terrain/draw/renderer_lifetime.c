/* Making and destroying a renderer, with all that belongs to it. */
#include "draw/shading.h"
#include "draw/view.h"

static bool create_tile_pools(terrain_renderer *renderer, terrain_error *error)
{
    terrain_device *device = renderer->device;
    int32_t capacities[TRN_POOL_COUNT];
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made = trn_atlas_create(&renderer->atlas, device, renderer->world,
                                       renderer->values.streaming.gpu_mb, capacities, error);
    device->call->end_uploads(device);
    return made && trn_residency_init(&renderer->residency, renderer->world, capacities,
                                      trn_atlas_upload, &renderer->atlas, error);
}

terrain_renderer *terrain_device_renderer_create(terrain_world *world, terrain_device *device,
                                                 bool restore_state, terrain_error *error)
{
    if (!device || !device->call || device->version != TERRAIN_DEVICE_VERSION) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                      "A renderer needs a device of version %d, with its functions.",
                      TERRAIN_DEVICE_VERSION);
        return NULL;
    }
    if (!world)
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "A renderer needs a world.");
    const trn_host *host = world ? trn_world_host(world) : NULL;
    terrain_renderer *renderer = host ? TRN_NEW(host, terrain_renderer, 1, error) : NULL;
    if (!renderer) {
        device->call->destroy(device);
        return NULL;
    }
    renderer->world = world;
    renderer->host = host;
    renderer->device = device;
    renderer->restore_state = restore_state;
    renderer->view_block = (terrain_buffer){TERRAIN_BUFFER_UNIFORM, .streamed = true};
    TERRAIN_INIT(&renderer->placement);
    renderer->own_shadings = TRN_NEW(host, terrain_shading, TRN_OWN_SHADINGS, error);
    for (trn_shading_kind kind = 0; kind < TRN_OWN_SHADINGS && renderer->own_shadings; kind++)
        renderer->own_shadings[kind] = (terrain_shading){renderer, .kind = kind};
    trn_look_init(&renderer->look, device, world, restore_state);
    if (trn_backend_create(&renderer->backend, device, host, error) && renderer->own_shadings &&
        trn_renderer_sync(renderer, error) && create_tile_pools(renderer, error) &&
        trn_device_works(device, error))
        return renderer;
    terrain_renderer_destroy(renderer);
    return NULL;
}

terrain_device *terrain_device_of(const terrain_renderer *renderer)
{
    return renderer ? renderer->device : NULL;
}

const terrain_hooks *terrain_device_hooks(const terrain_world *world)
{
    return world ? &trn_world_host(world)->hooks : NULL;
}

void terrain_renderer_destroy(terrain_renderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->plants)
        renderer->destroy_plants(renderer);
    if (renderer->meshes)
        renderer->destroy_meshes(renderer);
    while (renderer->views)
        terrain_view_destroy(renderer->views);
    while (renderer->shadings)
        terrain_shading_destroy(renderer->shadings);
    for (trn_shading_kind kind = 0; kind < TRN_OWN_SHADINGS && renderer->own_shadings; kind++)
        trn_shading_forget_programs(&renderer->own_shadings[kind]);
    trn_free(renderer->host, renderer->own_shadings);
    trn_look_free(&renderer->look);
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
        renderer->device->abandoned = true;
    terrain_renderer_destroy(renderer);
}
