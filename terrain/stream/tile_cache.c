#include "stream/tile_cache.h"

#include "base/large_pages.h"

enum {
    MIN_SLOTS = 36,
    SPARE_FAILURES = 1024,
    /* In a larger pool the victim is the best of a moving window, not of all. */
    VICTIM_WINDOW = 4096
};

/* Without a margin, two tiles of nearly equal need would evict each other as the camera moves. */
static const float EVICTION_MARGIN = 1.25F;

static uint64_t count_tiles(const trn_map *map)
{
    uint64_t count = 0;
    for (int layer = 0; layer < TRN_LAYER_COUNT; layer++) {
        const trn_layer_info *info = &map->layers[layer];
        for (int32_t level = 0; level < info->levels; level++)
            count += (uint64_t)trn_tile_count(info->width, level) *
                     (uint64_t)trn_tile_count(info->height, level);
    }
    return count;
}

bool trn_cache_init(trn_tile_cache *cache, const trn_host *host, const trn_map *map,
                    int32_t megabytes, terrain_error *error)
{
    /* Two indexes, each with up to four entries a slot. */
    const uint64_t slot_bytes = sizeof(trn_tile) + sizeof(trn_cache_slot) +
                                sizeof(trn_failed_read) + 8 * sizeof(trn_tile_index_entry);
    const uint64_t affordable = ((uint64_t)megabytes << 20) / slot_bytes;
    if (affordable < MIN_SLOTS)
        return TRN_FAIL(error, TERRAIN_ERROR_SETTING,
                        "streaming.ram_mb is %d, and must be at least %d.", (int)megabytes,
                        (int)(MIN_SLOTS * slot_bytes >> 20) + 1);
    /* Enough for every tile of the map to be pinned at once. */
    const uint64_t useful = count_tiles(map) * 4 / 3 + MIN_SLOTS;
    const size_t capacity = (size_t)(affordable < useful ? affordable : useful);

    *cache = (trn_tile_cache){.capacity = (int32_t)capacity, .first_free = -1};
    cache->tiles = TRN_RESERVE(host, trn_tile, capacity, error);
    if (!cache->tiles)
        return false;
    /* Queries at random places spend much of their time in page walks. The first slots keep small
     * pages, so that a world which is only opened stays cheap. */
    trn_prefer_large_pages((uint8_t *)(cache->tiles + MIN_SLOTS),
                           (capacity - MIN_SLOTS) * sizeof(trn_tile));
    cache->slots = TRN_RESERVE(host, trn_cache_slot, capacity, error);
    return cache->slots && trn_tile_index_reserve(&cache->index, host, capacity, error) &&
           trn_failed_reads_init(&cache->failures, host, cache->capacity + SPARE_FAILURES, error);
}

void trn_cache_free(trn_tile_cache *cache, const trn_host *host)
{
    trn_failed_reads_free(&cache->failures, host);
    trn_tile_index_free(&cache->index, host);
    trn_tile_index_free(&cache->loading, host);
    trn_free(host, cache->slots);
    trn_free(host, cache->tiles);
}

void trn_cache_pin(trn_tile_cache *cache, int32_t slot)
{
    if (cache->slots[slot].pins++ == 0)
        cache->pinned++;
}

void trn_cache_unpin(trn_tile_cache *cache, int32_t slot)
{
    trn_cache_touch(cache, slot);
    if (--cache->slots[slot].pins == 0)
        cache->pinned--;
}

int32_t trn_cache_take_free(trn_tile_cache *cache)
{
    int32_t slot = cache->first_free;
    if (slot >= 0)
        cache->first_free = cache->slots[slot].next_free;
    else if (cache->touched < cache->capacity)
        slot = cache->touched++;
    else
        return -1;
    cache->slots[slot] = (trn_cache_slot){.state = TRN_SLOT_LOADING};
    return slot;
}

int32_t trn_cache_take_victim(trn_tile_cache *cache, float need)
{
    int32_t victim = -1;
    float least = 0;
    uint32_t oldest = 0;
    for (int32_t seen = 0; seen < cache->capacity; seen++) {
        if (seen >= VICTIM_WINDOW && victim >= 0 && least == 0)
            break;
        cache->hand = cache->hand + 1 < cache->capacity ? cache->hand + 1 : 0;
        const trn_cache_slot *slot = &cache->slots[cache->hand];
        if (slot->state != TRN_SLOT_READY || slot->pins > 0)
            continue;
        const float own = slot->round == cache->round ? slot->need : 0;
        const uint32_t age = trn_cache_age(cache, cache->hand);
        if (victim < 0 || own < least || (own == least && age > oldest)) {
            victim = cache->hand;
            least = own;
            oldest = age;
        }
    }
    if (victim < 0 || !(least * EVICTION_MARGIN < need))
        return -1;
    cache->slots[victim].state = TRN_SLOT_LEAVING;
    return victim;
}

void trn_cache_forget_needs(trn_tile_cache *cache)
{
    cache->round++;
}

void trn_cache_state_need(trn_tile_cache *cache, uint64_t id, float need)
{
    const int32_t found = trn_tile_index_find(&cache->index, id);
    if (found < 0)
        return;
    trn_cache_slot *slot = &cache->slots[found];
    if (slot->round != cache->round || slot->need < need)
        slot->need = need;
    slot->round = cache->round;
}

void trn_cache_evict(trn_tile_cache *cache, int32_t slot)
{
    trn_tile_index_remove(&cache->index, cache->slots[slot].id);
    cache->slots[slot].state = TRN_SLOT_LOADING;
    cache->resident--;
}

void trn_cache_publish(trn_tile_cache *cache, int32_t slot, trn_tile_key key)
{
    const uint64_t id = trn_tile_id(key);
    cache->slots[slot].id = id;
    cache->slots[slot].state = TRN_SLOT_READY;
    if (key.layer == TRN_LAYER_HEIGHTS)
        trn_cache_note_holes(cache, slot);
    if (key.layer == TRN_LAYER_HEIGHTS && key.level == 0)
        atomic_store(trn_cache_guess(cache, (uint32_t)key.x, (uint32_t)key.z), slot);
    trn_tile_index_put(&cache->index, id, slot);
    trn_note_good_read(&cache->failures, id);
    cache->clock++;
    trn_cache_touch(cache, slot);
    cache->resident++;
    cache->loaded++;
}

void trn_cache_give_back(trn_tile_cache *cache, int32_t slot)
{
    cache->slots[slot].state = TRN_SLOT_FREE;
    cache->slots[slot].next_free = cache->first_free;
    cache->first_free = slot;
}

bool trn_cache_is_loading(const trn_tile_cache *cache, uint64_t id)
{
    return trn_tile_index_find(&cache->loading, id) >= 0;
}

bool trn_cache_failed_since(const trn_tile_cache *cache, uint64_t id, uint64_t serial)
{
    const trn_failed_read *failure = trn_failed_read_of(&cache->failures, id);
    return failure && failure->serial > serial;
}

void trn_cache_note_holes(trn_tile_cache *cache, int32_t slot)
{
    const trn_height_tile *tile = &cache->tiles[slot].ground;
    uint8_t any = 0;
    for (size_t i = 0; i < sizeof tile->holes; i++)
        any |= tile->holes[i];
    cache->slots[slot].has_holes = any != 0;
}
