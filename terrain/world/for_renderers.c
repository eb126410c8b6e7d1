#include "world/for_renderers.h"

#include <stdatomic.h>

#include "world/world_parts.h"

enum {
    /* Past this, a pin is refused rather than leave a waiting query with no slot. */
    UNPINNABLE_SLOTS = 2
};

struct trn_stream {
    trn_streamer *streamer;
    trn_want_list list;
    trn_wanted wanted[TRN_MAX_WANTED];
};

const trn_map *trn_world_map(const terrain_world *world)
{
    return world->ground.streamer.map;
}

const trn_world_state *trn_world_freeze(terrain_world *world)
{
    trn_read_lock(&world->ground.drawing);
    return &world->state;
}

void trn_world_thaw(terrain_world *world)
{
    trn_read_unlock(&world->ground.drawing);
}

bool trn_world_next_change(const terrain_world *world, uint64_t *edit_revision, trn_change *change)
{
    return trn_changes_next(&world->editor.changes, edit_revision, change);
}

const trn_live_ground *trn_world_ground(const terrain_world *world)
{
    return &world->ground;
}

trn_tile_state trn_world_pin(terrain_world *world, trn_tile_key key, const trn_tile **tile)
{
    trn_streamer *streamer = &world->ground.streamer;
    trn_tile_cache *cache = &streamer->cache;
    const uint64_t id = trn_tile_id(key);
    trn_tile_state state = TRN_TILE_ABSENT;
    trn_mutex_lock(&streamer->mutex);
    const int32_t slot = trn_tile_index_find(&cache->index, id);
    if (slot < 0) {
        if (trn_is_given_up(trn_failed_read_of(&cache->failures, id)))
            state = TRN_TILE_FAILED;
    } else if (cache->slots[slot].state == TRN_SLOT_READY &&
               (cache->slots[slot].pins > 0 ||
                cache->pinned < cache->capacity - UNPINNABLE_SLOTS)) {
        trn_cache_pin(cache, slot);
        *tile = &cache->tiles[slot];
        state = TRN_TILE_READY;
    }
    trn_mutex_unlock(&streamer->mutex);
    return state;
}

void trn_world_unpin(terrain_world *world, const trn_tile *tile)
{
    trn_streamer *streamer = &world->ground.streamer;
    trn_streamer_unpin(streamer, (int32_t)(tile - streamer->cache.tiles));
}

void trn_world_count_pinner(terrain_world *world, int32_t change)
{
    atomic_fetch_add(&world->pinners, change);
}

int32_t trn_world_pin_limit(const terrain_world *world)
{
    const int32_t pinners = world->pinners;
    return world->ground.streamer.cache.capacity / 4 * 3 / (pinners > 1 ? pinners : 1);
}

uint32_t trn_world_recoveries(const terrain_world *world)
{
    return world->ground.streamer.cache.failures.forgotten;
}

bool trn_world_short_of_ram(terrain_world *world)
{
    trn_streamer *streamer = &world->ground.streamer;
    trn_mutex_lock(&streamer->mutex);
    const bool is_short = trn_demand_is_short_of_ram(&streamer->demand);
    trn_mutex_unlock(&streamer->mutex);
    return is_short;
}

trn_stream *trn_stream_open(terrain_world *world, terrain_error *error)
{
    trn_stream *stream = TRN_NEW(&world->host, trn_stream, 1, error);
    if (!stream)
        return NULL;
    trn_streamer *streamer = stream->streamer = &world->ground.streamer;
    stream->list.wanted = stream->wanted;
    trn_mutex_lock(&streamer->mutex);
    trn_demand_add_list(&streamer->demand, &stream->list);
    trn_mutex_unlock(&streamer->mutex);
    return stream;
}

void trn_stream_close(trn_stream *stream)
{
    if (!stream)
        return;
    trn_streamer *streamer = stream->streamer;
    trn_mutex_lock(&streamer->mutex);
    trn_demand_remove_list(&streamer->demand, &stream->list);
    trn_mutex_unlock(&streamer->mutex);
    trn_free(streamer->host, stream);
    trn_streamer_wake(streamer);
}

void trn_stream_want(trn_stream *stream, const trn_wanted *wanted, int32_t count)
{
    trn_streamer *streamer = stream->streamer;
    trn_mutex_lock(&streamer->mutex);
    trn_want_list_replace(&stream->list, wanted, trn_clamp(count, 0, TRN_MAX_WANTED));
    trn_mutex_unlock(&streamer->mutex);
    trn_streamer_wake(streamer);
}

bool trn_world_may_wait(const terrain_world *world, terrain_error *error)
{
    return trn_streamer_may_wait(&world->ground.streamer, error);
}

double trn_world_work_seconds(const terrain_world *world)
{
    return world->ground.streamer.work_seconds;
}

void trn_stream_wait(trn_stream *stream)
{
    if (stream->list.count == 0 || !trn_streamer_may_wait(stream->streamer, NULL))
        return;
    trn_streamer *streamer = stream->streamer;
    const int32_t slot = trn_streamer_await(streamer, stream->wanted[0].key);
    if (slot >= 0) {
        /* Whatever its need, the tile must still be there when the caller comes to pin it. */
        trn_mutex_lock(&streamer->mutex);
        stream->wanted[0].need = TRN_GREATEST_NEED;
        trn_mutex_unlock(&streamer->mutex);
        trn_streamer_unpin(streamer, slot);
    }
    trn_streamer_wake(streamer);
}
