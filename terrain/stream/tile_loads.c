#include "stream/tile_loads.h"

#include <math.h>

#include "base/numbers.h"

enum {
    /* Wider gaps saved few more requests on the standard map, and fetched 4% more bytes. */
    MOST_GAP_BYTES = 6 * 1024,
    /* Without joining, enough to get past tiles whose part of the index is on its way. */
    FEW_CANDIDATES = 8
};

bool trn_loads_init(trn_tile_loads *loads, const trn_host *host, int32_t reads_in_flight,
                    terrain_error *error)
{
    const size_t count = (size_t)reads_in_flight + TRN_WAITING_LOADS;
    const size_t bytes = trn_store_reader(loads->store)->path ? TRN_MAX_LOAD_BYTES : 0;
    loads->all = TRN_NEW(host, trn_load, count, error);
    loads->buffers = loads->all ? trn_allocate(host, count, bytes, false, error) : NULL;
    if (!loads->buffers)
        return false;
    loads->count = (int32_t)count;
    for (size_t i = 0; i < count; i++)
        loads->all[i].buffer = loads->buffers + i * bytes;
    return trn_tile_index_reserve(&loads->cache->loading, host, count * TRN_MAX_LOAD_TILES, error);
}

void trn_loads_free(trn_tile_loads *loads, const trn_host *host)
{
    trn_free(host, loads->buffers);
    trn_free(host, loads->all);
}

/* A tile on its way holds a slot, and most slots must stay of use. */
static bool has_slots_to_spare(const trn_tile_cache *cache)
{
    return cache->loading_count < cache->capacity / 6;
}

int32_t trn_loads_room(const trn_tile_loads *loads)
{
    return has_slots_to_spare(loads->cache)
               ? trn_most(loads->count - TRN_WAITING_LOADS - loads->active, 0)
               : 0;
}

static trn_load *idle_load(const trn_tile_loads *loads)
{
    for (trn_load *load = loads->all; load < loads->all + loads->count; load++)
        if (load->state == TRN_LOAD_IDLE && load->holds == 0)
            return load;
    return NULL;
}

static bool brings_index(const trn_load *load, trn_next_read part)
{
    return part.is_index && load->state != TRN_LOAD_IDLE && load->what.is_index &&
           load->what.link.extent.offset == part.link.extent.offset;
}

static bool is_index_on_its_way(const trn_tile_loads *loads, trn_next_read part)
{
    for (int32_t i = 0; part.is_index && i < loads->count; i++)
        if (brings_index(&loads->all[i], part))
            return true;
    return false;
}

bool trn_waits_for_index(const trn_tile_loads *loads, trn_tile_key key, const trn_load *load)
{
    return brings_index(load, trn_store_locate(loads->store, key));
}

static void add_tile(trn_tile_loads *loads, trn_load *load, trn_tile_key key, trn_frame_link link,
                     int32_t slot)
{
    if (slot >= 0) {
        trn_tile_index_put(&loads->cache->loading, trn_tile_id(key),
                           (int32_t)(load - loads->all) * TRN_MAX_LOAD_TILES + load->count);
        loads->cache->loading_count++;
    }
    load->tiles[load->count++] = (trn_load_tile){key, link, slot, false};
    load->untaken = load->unfinished = load->count;
}

void trn_end_load_tile(trn_tile_loads *loads, trn_load *load, const trn_load_tile *tile)
{
    if (tile->slot >= 0) {
        trn_tile_index_remove(&loads->cache->loading, trn_tile_id(tile->key));
        loads->cache->loading_count--;
    }
    if (--load->unfinished == 0) {
        load->state = TRN_LOAD_IDLE;
        loads->active--;
    }
}

trn_load *trn_load_of(const trn_tile_loads *loads, uint64_t id, trn_load_tile **tile)
{
    const int32_t position = trn_tile_index_find(&loads->cache->loading, id);
    if (position < 0)
        return NULL;
    trn_load *load = &loads->all[position / TRN_MAX_LOAD_TILES];
    *tile = &load->tiles[position % TRN_MAX_LOAD_TILES];
    return load;
}

/* A tile that has failed is read alone, so that one bad sector does not cost its neighbours. */
static bool may_join(const trn_tile_loads *loads, trn_tile_key key, trn_next_read next)
{
    return !next.is_index && trn_store_must_read(loads->store, next) &&
           !trn_failed_read_of(&loads->cache->failures, trn_tile_id(key));
}

static trn_extent both_extents(trn_extent a, trn_extent b)
{
    const uint64_t start = a.offset < b.offset ? a.offset : b.offset;
    const uint64_t a_end = a.offset + a.length, b_end = b.offset + b.length;
    const uint64_t length = (a_end > b_end ? a_end : b_end) - start;
    return (trn_extent){start, length < UINT32_MAX ? (uint32_t)length : UINT32_MAX};
}

/* The candidate that adds the fewest unwanted bytes to the load, or -1. */
static int32_t nearest_candidate(const trn_tile_loads *loads, const trn_load *load, int32_t count)
{
    const trn_extent own = load->what.link.extent;
    int32_t nearest = -1;
    int64_t least = MOST_GAP_BYTES + 1;
    for (int32_t i = 0; i < count; i++) {
        const trn_extent other = loads->reads[i].link.extent, both = both_extents(own, other);
        const int64_t gap = (int64_t)both.length - own.length - other.length;
        if (other.length > 0 && both.length <= TRN_MAX_LOAD_BYTES && gap < least) {
            nearest = i;
            least = gap;
        }
    }
    return nearest;
}

static void join_neighbours(trn_tile_loads *loads, trn_load *load, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const trn_tile_key key = loads->candidates[i].wanted.key;
        loads->reads[i] = trn_store_locate(loads->store, key);
        if (!may_join(loads, key, loads->reads[i]))
            loads->reads[i] = (trn_next_read){0};
    }
    while (load->count < TRN_MAX_LOAD_TILES && has_slots_to_spare(loads->cache)) {
        const int32_t nearest = nearest_candidate(loads, load, count);
        if (nearest < 0)
            return;
        const trn_tile_candidate *candidate = &loads->candidates[nearest];
        const trn_frame_link link = loads->reads[nearest].link;
        loads->reads[nearest] = (trn_next_read){0};
        if (trn_cache_is_loading(loads->cache, trn_tile_id(candidate->wanted.key)))
            continue;
        const int32_t slot = trn_demand_take_slot(loads->demand, loads->cache, candidate);
        if (slot < 0)
            return;
        add_tile(loads, load, candidate->wanted.key, link, slot);
        load->what.link.extent = both_extents(load->what.link.extent, link.extent);
    }
}

/* `count` candidates are listed. */
static trn_load *begin_load(trn_tile_loads *loads, trn_load *load, trn_wanted first,
                            trn_next_read next, int32_t slot, int32_t count)
{
    load->state = TRN_LOAD_READING;
    load->what = next;
    load->need = first.need;
    load->count = 0;
    load->wanted = true;
    load->was_unwanted = load->cancelled = false;
    loads->active++;
    add_tile(loads, load, first.key, next.link, slot);
    const trn_extent extent = next.link.extent;
    if (loads->joins && may_join(loads, first.key, next) &&
        !trn_reader_recall(trn_store_reader(loads->store), extent.offset, extent.length))
        join_neighbours(loads, load, count);
    return load;
}

trn_load *trn_plan_next_load(trn_tile_loads *loads)
{
    trn_load *load = trn_loads_room(loads) > 0 ? idle_load(loads) : NULL;
    if (!load)
        return NULL;
    const int32_t count = trn_demand_list_candidates(
        loads->demand, loads->cache, loads->joins ? TRN_CANDIDATES_A_KIND : FEW_CANDIDATES,
        loads->candidates);
    bool refused[TRN_CANDIDATE_KINDS] = {false};
    for (int32_t i = 0; i < count; i++) {
        const trn_tile_candidate *candidate = &loads->candidates[i];
        if (refused[candidate->kind])
            continue;
        const trn_next_read next = trn_store_locate(loads->store, candidate->wanted.key);
        if (is_index_on_its_way(loads, next))
            continue;
        const int32_t slot =
            next.is_index ? -1 : trn_demand_take_slot(loads->demand, loads->cache, candidate);
        if (!next.is_index)
            trn_demand_note_turn(loads->demand, loads->cache, candidate, slot >= 0);
        if (next.is_index || slot >= 0)
            return begin_load(loads, load, candidate->wanted, next, slot, count);
        refused[candidate->kind] = true;
    }
    return NULL;
}

trn_load *trn_plan_load_of(trn_tile_loads *loads, trn_tile_key key)
{
    trn_load *load = idle_load(loads);
    const trn_next_read next = trn_store_locate(loads->store, key);
    if (!load || is_index_on_its_way(loads, next))
        return NULL;
    const int32_t slot = next.is_index ? -1 : trn_demand_take_any_slot(loads->demand, loads->cache);
    if (slot < 0 && !next.is_index)
        return NULL;
    const int32_t count = loads->joins
                              ? trn_demand_list_candidates(loads->demand, loads->cache,
                                                           TRN_CANDIDATES_A_KIND, loads->candidates)
                              : 0;
    return begin_load(loads, load, (trn_wanted){key, INFINITY}, next, slot, count);
}
