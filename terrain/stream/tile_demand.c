#include "stream/tile_demand.h"

#include <float.h>
#include <math.h>

#include "base/numbers.h"
#include "base/thread.h"

/* A request takes its turn like a view's tile of this need, but no list can take its slot: a
 * query that is asked every frame must be answered in the end, and stay answered. That cannot
 * starve the views, because requests hold at most an eighth of the pool. */
static const float REQUEST_NEED = 64;
static const float REQUEST_HOLD = 1e35F;

static const double CROWDED_SECONDS = 1;

void trn_demand_init(trn_tile_demand *demand)
{
    demand->requests = (trn_want_list){.wanted = demand->requested};
}

void trn_demand_add_list(trn_tile_demand *demand, trn_want_list *list)
{
    list->next = demand->requests.next;
    demand->requests.next = list;
}

void trn_demand_remove_list(trn_tile_demand *demand, const trn_want_list *list)
{
    trn_want_list *before = &demand->requests;
    while (before->next != list)
        before = before->next;
    before->next = list->next;
    demand->refused_need = 0;
}

void trn_want_list_replace(trn_want_list *list, const trn_wanted *wanted, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        list->wanted[i] = (trn_wanted){
            wanted[i].key, trn_minf(trn_maxf(wanted[i].need, FLT_MIN), TRN_GREATEST_NEED)};
    list->count = count;
    list->settled = 0;
}

float trn_want_list_need(const trn_want_list *list, trn_tile_key key)
{
    for (int32_t i = 0; i < list->count; i++) {
        const trn_tile_key *own = &list->wanted[i].key;
        if (own->x == key.x && own->z == key.z && own->level == key.level &&
            own->layer == key.layer)
            return list->wanted[i].need;
    }
    return 0;
}

static int32_t most_requests(const trn_tile_cache *cache)
{
    return trn_least(TRN_MAX_REQUESTS, cache->capacity / 8);
}

void trn_demand_request(trn_tile_demand *demand, const trn_tile_cache *cache, trn_tile_key key)
{
    trn_want_list *list = &demand->requests;
    if (trn_want_list_need(list, key) > 0)
        return;
    list->count = trn_least(list->count + 1, most_requests(cache));
    memmove(list->wanted + 1, list->wanted, (size_t)(list->count - 1) * sizeof(trn_wanted));
    list->wanted[0] = (trn_wanted){key, REQUEST_NEED};
    list->settled = 0;
}

void trn_demand_unsettle(trn_tile_demand *demand)
{
    for (trn_want_list *list = &demand->requests; list; list = list->next)
        list->settled = 0;
}

static bool needs_load(const trn_tile_cache *cache, trn_tile_key key)
{
    const uint64_t id = trn_tile_id(key);
    if (trn_tile_index_find(&cache->index, id) >= 0 || trn_cache_is_loading(cache, id))
        return false;
    const trn_failed_read *failure = trn_failed_read_of(&cache->failures, id);
    return !failure || failure->due;
}

static const trn_wanted *first_to_load(trn_want_list *list, const trn_tile_cache *cache)
{
    while (list->settled < list->count && !needs_load(cache, list->wanted[list->settled].key))
        list->settled++;
    return list->settled < list->count ? &list->wanted[list->settled] : NULL;
}

static int32_t count_listed_loads(trn_want_list *list, const trn_tile_cache *cache, int32_t limit)
{
    int32_t count = 0;
    for (; list && count < limit; list = list->next) {
        first_to_load(list, cache);
        for (int32_t i = list->settled; i < list->count && count < limit; i++)
            count += needs_load(cache, list->wanted[i].key);
    }
    return count;
}

int32_t trn_demand_count_loads(trn_tile_demand *demand, const trn_tile_cache *cache, int32_t limit)
{
    int32_t count = count_listed_loads(&demand->requests, cache, limit);
    if (count == 0 && limit > 0)
        demand->refused_need = 0;
    for (int32_t i = 0; i < cache->failures.count && count < limit; i++)
        count += cache->failures.tiles[i].due;
    return count;
}

int32_t trn_demand_count_pending(const trn_tile_demand *demand, const trn_tile_cache *cache,
                                 bool working)
{
    const trn_failed_reads *failures = &cache->failures;
    int32_t count = 0;
    for (const trn_want_list *list = &demand->requests; list; list = list->next) {
        const float refused = working || list == &demand->requests ? 0 : demand->refused_need;
        for (int32_t i = list->settled; i < list->count && list->wanted[i].need > refused; i++)
            count += needs_load(cache, list->wanted[i].key) &&
                     !trn_failed_read_of(failures, trn_tile_id(list->wanted[i].key));
    }
    for (int i = 0; i < TRN_MAX_LOADS; i++)
        count += cache->loading[i] != 0 && !trn_failed_read_of(failures, cache->loading[i]);
    for (int32_t i = 0; i < failures->count; i++)
        count += !trn_is_given_up(&failures->tiles[i]);
    return count;
}

bool trn_demand_is_short_of_ram(const trn_tile_demand *demand)
{
    return demand->refused_need > 0 ||
           (demand->crowded_until > 0 && trn_seconds() < demand->crowded_until);
}

static int32_t take_slot(trn_tile_demand *demand, trn_tile_cache *cache, float need)
{
    const int32_t slot = trn_cache_take_free(cache);
    if (slot >= 0)
        return slot;
    trn_cache_forget_needs(cache);
    for (const trn_want_list *list = &demand->requests; list; list = list->next)
        for (int32_t i = 0; i < list->count; i++)
            trn_cache_state_need(cache, trn_tile_id(list->wanted[i].key),
                                 list == &demand->requests ? REQUEST_HOLD : list->wanted[i].need);
    return trn_cache_take_victim(cache, need);
}

int32_t trn_demand_take_any_slot(trn_tile_demand *demand, trn_tile_cache *cache)
{
    return take_slot(demand, cache, INFINITY);
}

/* If even the best victim was used since the requests now listed came in, the queries range over
 * more tiles than fit, and some will never be answered exactly. */
static int32_t take_slot_for_request(trn_tile_demand *demand, trn_tile_cache *cache)
{
    const int32_t slot = take_slot(demand, cache, REQUEST_HOLD);
    if (slot >= 0 && cache->slots[slot].state == TRN_SLOT_LEAVING &&
        trn_cache_age(cache, slot) <= (uint32_t)most_requests(cache))
        demand->crowded_until = trn_seconds() + CROWDED_SECONDS;
    return slot;
}

/* A failed tile is tried again even if it is on no list, since its asker may have stopped asking
 * only because it failed. If there is no room for that, the next to ask starts afresh. */
static int32_t take_retry(trn_tile_demand *demand, trn_tile_cache *cache, trn_tile_key *key)
{
    trn_failed_reads *failures = &cache->failures;
    bool room = true;
    for (int32_t i = failures->count - 1; i >= 0; i--) {
        *key = failures->tiles[i].key;
        if (!failures->tiles[i].due || trn_cache_is_loading(cache, trn_tile_id(*key)))
            continue;
        const int32_t slot = room ? take_slot(demand, cache, FLT_MIN) : -1;
        if (slot >= 0)
            return slot;
        room = false;
        trn_forget_failed_read(failures, trn_tile_id(*key));
    }
    return -1;
}

int32_t trn_demand_take_next(trn_tile_demand *demand, trn_tile_cache *cache, trn_tile_key *key)
{
    if (cache->failures.overwhelmed)
        return -1;
    const trn_wanted *request = first_to_load(&demand->requests, cache);
    const trn_wanted *best = NULL;
    for (trn_want_list *list = demand->requests.next; list; list = list->next) {
        const trn_wanted *first = first_to_load(list, cache);
        if (first && (!best || first->need > best->need))
            best = first;
    }
    int32_t slot = -1;
    if (!best) {
        demand->refused_need = 0;
    } else if (!request || best->need > request->need) {
        *key = best->key;
        slot = take_slot(demand, cache, best->need);
        if (slot < 0)
            demand->refused_need = best->need;
        else if (best->need <= demand->refused_need)
            demand->refused_need = 0;
    }
    if (slot < 0 && request) {
        *key = request->key;
        slot = take_slot_for_request(demand, cache);
    }
    return slot >= 0 ? slot : take_retry(demand, cache, key);
}
