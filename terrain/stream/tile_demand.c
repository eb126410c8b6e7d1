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

int32_t trn_demand_lookahead(const trn_tile_cache *cache)
{
    return most_requests(cache) * 3 / 4;
}

bool trn_demand_request(trn_tile_demand *demand, const trn_tile_cache *cache, trn_tile_key key)
{
    trn_want_list *list = &demand->requests;
    if (trn_want_list_need(list, key) > 0)
        return false;
    list->count = trn_least(list->count + 1, most_requests(cache));
    memmove(list->wanted + 1, list->wanted, (size_t)(list->count - 1) * sizeof(trn_wanted));
    list->wanted[0] = (trn_wanted){key, REQUEST_NEED};
    list->settled = 0;
    return true;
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

static bool is_due(const trn_tile_cache *cache, const trn_failed_read *failure)
{
    return failure->due && !trn_cache_is_loading(cache, trn_tile_id(failure->key));
}

static void skip_settled(trn_want_list *list, const trn_tile_cache *cache)
{
    while (list->settled < list->count && !needs_load(cache, list->wanted[list->settled].key))
        list->settled++;
}

static int32_t count_listed_loads(trn_want_list *list, const trn_tile_cache *cache, int32_t limit)
{
    int32_t count = 0;
    for (; list && count < limit; list = list->next) {
        skip_settled(list, cache);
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
        count += is_due(cache, &cache->failures.tiles[i]);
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
    count += cache->loading_count;
    for (int32_t i = 0; i < failures->count; i++)
        count += !trn_is_given_up(&failures->tiles[i]) -
                 trn_cache_is_loading(cache, trn_tile_id(failures->tiles[i].key));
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

int32_t trn_demand_take_slot(trn_tile_demand *demand, trn_tile_cache *cache,
                             const trn_tile_candidate *candidate)
{
    return candidate->kind == TRN_REQUESTED_TILE ? take_slot_for_request(demand, cache)
                                                 : take_slot(demand, cache, candidate->wanted.need);
}

void trn_demand_note_turn(trn_tile_demand *demand, trn_tile_cache *cache,
                          const trn_tile_candidate *candidate, bool got_slot)
{
    trn_failed_reads *failures = &cache->failures;
    const float need = candidate->wanted.need;
    if (candidate->kind == TRN_LISTED_TILE && (!got_slot || need <= demand->refused_need))
        demand->refused_need = got_slot ? 0 : need;
    /* With no room for retries, the next to ask for those tiles starts afresh. */
    for (int32_t i = failures->count - 1;
         candidate->kind == TRN_RETRIED_TILE && !got_slot && i >= 0; i--)
        if (is_due(cache, &failures->tiles[i]))
            trn_forget_failed_read(failures, trn_tile_id(failures->tiles[i].key));
}

/* Merges a list into the `count` candidates, and keeps the `room` most needed. */
static int32_t merge_list(trn_want_list *list, const trn_tile_cache *cache, trn_candidate_kind kind,
                          trn_tile_candidate *candidates, int32_t count, int32_t room)
{
    skip_settled(list, cache);
    for (int32_t i = list->settled; i < list->count; i++) {
        const trn_wanted *wanted = &list->wanted[i];
        if (count == room && wanted->need <= candidates[count - 1].wanted.need)
            break;
        if (!needs_load(cache, wanted->key))
            continue;
        count = trn_least(count + 1, room);
        int32_t at = count - 1;
        for (; at > 0 && candidates[at - 1].wanted.need < wanted->need; at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = (trn_tile_candidate){*wanted, kind};
    }
    return count;
}

int32_t trn_demand_list_candidates(trn_tile_demand *demand, const trn_tile_cache *cache,
                                   int32_t limit, trn_tile_candidate *candidates)
{
    const trn_failed_reads *failures = &cache->failures;
    if (failures->overwhelmed)
        return 0;
    const int32_t requests =
        merge_list(&demand->requests, cache, TRN_REQUESTED_TILE, candidates, 0, limit);
    /* The lists fill their own part, so that tiles with no room cannot crowd the requests out. */
    trn_tile_candidate *listed = candidates + requests;
    int32_t count = 0;
    for (trn_want_list *list = demand->requests.next; list; list = list->next)
        count = merge_list(list, cache, TRN_LISTED_TILE, listed, count, limit);
    if (count == 0)
        demand->refused_need = 0;
    for (int32_t i = 0; requests > 0 && i < count && listed[i].wanted.need > REQUEST_NEED; i++) {
        const trn_tile_candidate urgent = listed[i];
        memmove(candidates + i + 1, candidates + i, (size_t)requests * sizeof *candidates);
        candidates[i] = urgent;
    }
    count += requests;
    /* A failed tile is tried again even if it is on no list, since its asker may have stopped
     * asking only because it failed. */
    const int32_t room = count + limit;
    for (int32_t i = failures->count - 1; i >= 0 && count < room; i--)
        if (is_due(cache, &failures->tiles[i]))
            candidates[count++] =
                (trn_tile_candidate){{failures->tiles[i].key, FLT_MIN}, TRN_RETRIED_TILE};
    return count;
}
