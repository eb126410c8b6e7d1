/* Making, describing and destroying a world. */
#include <math.h>

#include "settings/import_values.h"
#include "tiles/blocks.h"
#include "world/state.h"

static trn_promise promise_of(const terrain_world_desc *desc, const trn_map *map)
{
    trn_promise promise = {-TRN_HEIGHT_LIMIT, TRN_HEIGHT_LIMIT, INFINITY};
    terrain_source source;
    if (map->exact || !TRN_TAKE(&source, desc->source, "terrain_source", NULL))
        return promise;
    trn_import_values import;
    trn_settings_import_values(desc->settings, &import);
    if (source.min_height != 0 || source.max_height != 0) {
        const bool sunk = import.voids == TRN_VOIDS_HEIGHT;
        promise.low = trn_min(source.min_height, sunk ? import.void_height : INFINITY);
        promise.high = trn_max(source.max_height, sunk ? import.void_height : -INFINITY);
    }
    /* The ground that takes a void's place is not the source's, and may be steeper. */
    if (source.max_slope > 0 && import.voids == TRN_VOIDS_HOLE)
        promise.rise = source.max_slope * (map->spacing_x + map->spacing_z);
    return promise;
}

void trn_world_sum_up(terrain_world *world)
{
    const terrain_rect blocks = trn_blocks_on_map(&world->map->layers[TRN_LAYER_HEIGHTS],
                                                  trn_height_key(world->top_level, 0, 0));
    trn_summary whole = trn_empty_summary();
    for (int32_t z = 0; z < blocks.height; z++)
        for (int32_t x = 0; x < blocks.width; x++) {
            const trn_summary part = trn_get_summary(world->top, trn_block_index(x, z));
            trn_merge_summary(&whole, &part);
        }
    world->whole = whole.block;
}

static bool open_world(terrain_world *world, const terrain_world_desc *desc, terrain_error *error)
{
    const trn_host *host = &world->host;
    world->store = desc->path ? trn_store_open_file(host, desc->path, error)
                              : trn_store_open_source(host, desc->source, desc->settings, error);
    if (!world->store)
        return false;
    const trn_map *map = world->map = trn_store_map(world->store);
    world->top_level = map->layers[TRN_LAYER_HEIGHTS].levels - 1;
    world->promise = promise_of(desc, map);
    world->columns_a_metre = 1 / map->spacing_x;
    world->rows_a_metre = 1 / map->spacing_z;
    world->min_height = map->min_height;
    world->max_height = map->max_height;

    trn_values values;
    trn_settings_values(desc->settings, &values);
    if (!trn_world_apply_values(world, &values, error) ||
        !trn_cache_init(&world->cache, host, map, values.streaming.ram_mb, error) ||
        !trn_loader_start(world, error))
        return false;
    trn_world_sum_up(world);
    return true;
}

terrain_world *terrain_world_create(const terrain_world_desc *desc, terrain_error *error)
{
    terrain_world_desc own;
    trn_host host;
    if (!TRN_TAKE(&own, desc, "terrain_world_desc", error) ||
        !trn_host_init(&host, own.hooks, error))
        return NULL;
    if (!own.path == !own.source) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                      "Give a world either a path or a source, and not both.");
        return NULL;
    }
    terrain_world *world = TRN_NEW(&host, terrain_world, 1, error);
    if (!world)
        return NULL;
    world->host = host;
    trn_rwlock_init(&world->editing);
    trn_mutex_init(&world->configuring);
    trn_rwlock_init(&world->drawing);
    trn_rwlock_init(&world->querying);
    trn_mutex_init(&world->mutex);
    trn_condition_init(&world->cache_changed);
    trn_demand_init(&world->demand);
    if (!open_world(world, &own, error)) {
        terrain_world_destroy(world);
        return NULL;
    }
    return world;
}

void terrain_world_destroy(terrain_world *world)
{
    if (!world)
        return;
    const trn_host *host = &world->host;
    trn_loader_stop(world);
    trn_foci_free(&world->foci, host);
    trn_overlay_free(&world->edits, host);
    trn_cache_free(&world->cache, host);
    trn_free(host, world->pictures.own.values);
    trn_free(host, world->pictures.rock.values);
    if (world->store)
        trn_store_close(world->store);
    trn_condition_destroy(&world->cache_changed);
    trn_mutex_destroy(&world->mutex);
    trn_rwlock_destroy(&world->querying);
    trn_rwlock_destroy(&world->drawing);
    trn_mutex_destroy(&world->configuring);
    trn_rwlock_destroy(&world->editing);
    trn_free(host, world);
}

/* With no job under way, whatever is still missing does not fit the budget, and will not come. */
static uint32_t count_pending(terrain_world *world)
{
    const trn_loader *loader = &world->loader;
    int32_t pending = loader->busy > 0 ? trn_demand_count_missing(world, INT32_MAX) : 0;
    for (int i = 0; i < loader->load_count; i++)
        pending += loader->loads[i].id != 0;
    return (uint32_t)pending;
}

bool terrain_world_get_info(terrain_world *world, terrain_world_info *info, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    const trn_map *map = world->map;
    terrain_world_info own = {.size = sizeof own,
                              .width = map->layers[TRN_LAYER_HEIGHTS].width,
                              .height = map->layers[TRN_LAYER_HEIGHTS].height,
                              .spacing_x = map->spacing_x,
                              .spacing_z = map->spacing_z,
                              .voids = map->voids,
                              .exact = map->exact,
                              .georeference = map->georeferenced ? &map->georeference : NULL};
    for (int role = 0; TRN_LAYER_COLOUR + role < TRN_LAYER_COUNT; role++)
        own.image_roles |= (uint32_t)(map->layers[TRN_LAYER_COLOUR + role].levels > 0) << role;

    trn_read_lock(&world->querying);
    own.min_height = world->min_height;
    own.max_height = world->max_height;
    trn_read_unlock(&world->querying);

    trn_mutex_lock(&world->mutex);
    own.tiles_resident = (uint32_t)world->cache.resident;
    own.tiles_pending = count_pending(world);
    own.tiles_failed = (uint32_t)world->cache.failure_count;
    own.tiles_loaded = world->cache.loaded;
    own.ram_bytes = (uint64_t)world->cache.touched * sizeof(trn_tile);
    trn_mutex_unlock(&world->mutex);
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
    case TERRAIN_BUDGET_GPU_TILES:
        return "the limit on tiles in GPU memory";
    default:
        return "an unknown budget";
    }
}

bool terrain_world_to_geo(const terrain_world *world, const double xz[2], double geo[2])
{
    if (!world || !xz || !geo || !world->map->georeferenced)
        return false;
    const double *t = world->map->georeference.transform;
    const double column = xz[0] / world->map->spacing_x, row = xz[1] / world->map->spacing_z;
    geo[0] = t[0] + column * t[1] + row * t[2];
    geo[1] = t[3] + column * t[4] + row * t[5];
    return true;
}

bool terrain_world_from_geo(const terrain_world *world, const double geo[2], double xz[2])
{
    if (!world || !geo || !xz || !world->map->georeferenced)
        return false;
    const double *t = world->map->georeference.transform;
    const double determinant = t[1] * t[5] - t[2] * t[4];
    if (determinant == 0)
        return false;
    const double east = geo[0] - t[0], north = geo[1] - t[3];
    xz[0] = (east * t[5] - north * t[2]) / determinant * world->map->spacing_x;
    xz[1] = (north * t[1] - east * t[4]) / determinant * world->map->spacing_z;
    return true;
}
