#include "world/for_renderers.h"

#include <stdatomic.h>

#include "world/state.h"

enum {
    /* Past this, a pin is refused rather than leave a waiting query with no slot. */
    UNPINNABLE_SLOTS = 2
};

struct trn_stream {
    terrain_world *world;
    trn_list list;
    trn_wanted wanted[TRN_MAX_WANTED];
};

const trn_map *trn_world_map(const terrain_world *world)
{
    return world->map;
}

const trn_world_state *trn_world_freeze(terrain_world *world)
{
    trn_read_lock(&world->drawing);
    return &world->state;
}

void trn_world_thaw(terrain_world *world)
{
    trn_read_unlock(&world->drawing);
}

trn_tile_state trn_world_pin(terrain_world *world, trn_tile_key key, const trn_tile **tile)
{
    trn_cache *cache = &world->cache;
    const uint64_t id = trn_tile_id(key);
    trn_tile_state state = TRN_TILE_ABSENT;
    trn_mutex_lock(&world->mutex);
    const int32_t slot = trn_index_find(&cache->index, id);
    if (slot < 0) {
        if (trn_cache_failure(cache, id))
            state = TRN_TILE_FAILED;
    } else if (cache->slots[slot].state == TRN_SLOT_READY &&
               (cache->slots[slot].pins > 0 ||
                cache->pinned < cache->capacity - UNPINNABLE_SLOTS)) {
        trn_cache_pin(cache, slot);
        *tile = &cache->tiles[slot];
        state = TRN_TILE_READY;
    }
    trn_mutex_unlock(&world->mutex);
    return state;
}

void trn_world_unpin(terrain_world *world, const trn_tile *tile)
{
    trn_loader_release(world, (int32_t)(tile - world->cache.tiles));
}

void trn_world_count_pinner(terrain_world *world, int32_t change)
{
    atomic_fetch_add(&world->pinners, change);
}

int32_t trn_world_pin_limit(const terrain_world *world)
{
    const int32_t pinners = world->pinners;
    return world->cache.capacity / 4 * 3 / (pinners > 1 ? pinners : 1);
}

trn_stream *trn_stream_open(terrain_world *world, terrain_error *error)
{
    trn_stream *stream = TRN_NEW(&world->host, trn_stream, 1, error);
    if (!stream)
        return NULL;
    stream->world = world;
    stream->list.wanted = stream->wanted;
    trn_mutex_lock(&world->mutex);
    trn_demand_add_list(&world->demand, &stream->list);
    trn_mutex_unlock(&world->mutex);
    return stream;
}

void trn_stream_close(trn_stream *stream)
{
    if (!stream)
        return;
    terrain_world *world = stream->world;
    trn_mutex_lock(&world->mutex);
    trn_demand_remove_list(&world->demand, &stream->list);
    trn_mutex_unlock(&world->mutex);
    trn_free(&world->host, stream);
    trn_loader_wake(world);
}

void trn_stream_want(trn_stream *stream, const trn_wanted *wanted, int32_t count)
{
    terrain_world *world = stream->world;
    trn_mutex_lock(&world->mutex);
    trn_list_replace(&stream->list, wanted, trn_clamp(count, 0, TRN_MAX_WANTED));
    trn_mutex_unlock(&world->mutex);
    trn_loader_wake(world);
}

void trn_stream_wait(trn_stream *stream)
{
    if (stream->list.count == 0)
        return;
    terrain_world *world = stream->world;
    const int32_t slot = trn_loader_fetch(world, stream->wanted[0].key, 0, NULL);
    if (slot >= 0) {
        /* Whatever its need, the tile must still be there when the caller comes to pin it. */
        trn_mutex_lock(&world->mutex);
        stream->wanted[0].need = TRN_GREATEST_NEED;
        trn_mutex_unlock(&world->mutex);
        trn_loader_release(world, slot);
    }
    trn_loader_wake(world);
}
