/* Describing and destroying a world. */
#include "world/world_parts.h"

void terrain_world_destroy(terrain_world *world)
{
    if (!world)
        return;
    const trn_host *host = &world->host;
    if (world->ground.streamer.store)
        trn_live_ground_stop(&world->ground);
    trn_store_close(world->store);
    if (world->editor.ground)
        trn_editor_free(&world->editor);
    for (size_t i = 0; i < world->input_count; i++)
        trn_free(host, (char *)world->inputs[i]);
    trn_free(host, world->inputs);
    trn_focus_points_free(&world->focus_points, host);
    trn_free(host, world->own_detail.values);
    trn_free(host, world->built_in_detail.values);
    trn_free_density_pictures(&world->density_pictures, NULL, host);
    trn_world_layers_free(&world->layers, host);
    trn_mutex_destroy(&world->configuring);
    trn_free(host, world);
}

static void describe_streaming(trn_streamer *streamer, terrain_world_info *info)
{
    const trn_tile_cache *cache = &streamer->cache;
    trn_streamer_retry(streamer);
    trn_mutex_lock(&streamer->mutex);
    info->tiles_resident = (uint32_t)cache->resident;
    info->tiles_pending = (uint32_t)trn_demand_count_pending(
        &streamer->demand, cache, streamer->busy > 0 || streamer->loads.active > 0);
    info->file_changed = streamer->file_changed;
    info->tiles_failed = (uint32_t)trn_count_failed_reads(&cache->failures);
    info->tiles_loaded = cache->loaded;
    info->ram_bytes = (uint64_t)cache->touched * sizeof(trn_tile);
    info->binding_budgets = trn_demand_is_short_of_ram(&streamer->demand) ? TERRAIN_BUDGET_RAM : 0;
    trn_mutex_unlock(&streamer->mutex);
}

bool terrain_world_get_info(terrain_world *world, terrain_world_info *info, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    const trn_map *map = world->ground.streamer.map;
    terrain_world_info own = {.size = sizeof own,
                              .width = map->layers[TRN_LAYER_HEIGHTS].width,
                              .height = map->layers[TRN_LAYER_HEIGHTS].height,
                              .spacing_x = map->spacing_x,
                              .spacing_z = map->spacing_z,
                              .voids = map->voids,
                              .exact = map->exact,
                              .inputs = world->inputs,
                              .input_count = world->input_count,
                              .georeference = map->georeferenced ? &map->georeference : NULL};
    for (int role = 0; TRN_LAYER_COLOUR + role < TRN_LAYER_COUNT; role++)
        own.image_roles |= (uint32_t)(map->layers[TRN_LAYER_COLOUR + role].levels > 0) << role;

    trn_read_lock(&world->ground.streamer.querying);
    own.min_height = world->editor.min_height;
    own.max_height = world->editor.max_height;
    trn_read_unlock(&world->ground.streamer.querying);
    describe_streaming(&world->ground.streamer, &own);
    return TRN_GIVE(info, &own, "terrain_world_info", error);
}

const char *terrain_budget_name(terrain_budget budget)
{
    switch (budget) {
    case TERRAIN_BUDGET_RAM:
        return "streaming.ram_mb";
    case TERRAIN_BUDGET_GPU_MEMORY:
        return "streaming.gpu_mb";
    case TERRAIN_BUDGET_TRIANGLES:
        return "tessellation.max_triangles";
    case TERRAIN_BUDGET_CACHE:
        return "look.cache_mb";
    case TERRAIN_BUDGET_EDITS:
        return "streaming.edits_gpu_mb";
    case TERRAIN_BUDGET_GPU_TILES:
        return "the limit on tiles in GPU memory";
    default:
        return "an unknown budget";
    }
}

bool terrain_world_to_geo(const terrain_world *world, const double xz[2], double geo[2])
{
    const trn_map *map = world ? world->ground.streamer.map : NULL;
    if (!map || !xz || !geo || !map->georeferenced)
        return false;
    const double *t = map->georeference.transform;
    const double column = xz[0] / map->spacing_x, row = xz[1] / map->spacing_z;
    geo[0] = t[0] + column * t[1] + row * t[2];
    geo[1] = t[3] + column * t[4] + row * t[5];
    return true;
}

bool terrain_world_from_geo(const terrain_world *world, const double geo[2], double xz[2])
{
    const trn_map *map = world ? world->ground.streamer.map : NULL;
    if (!map || !geo || !xz || !map->georeferenced)
        return false;
    const double *t = map->georeference.transform;
    const double determinant = t[1] * t[5] - t[2] * t[4];
    if (determinant == 0)
        return false;
    const double east = geo[0] - t[0], north = geo[1] - t[3];
    xz[0] = (east * t[5] - north * t[2]) / determinant * map->spacing_x;
    xz[1] = (north * t[1] - east * t[4]) / determinant * map->spacing_z;
    return true;
}
