#include "stream/focus_points.h"

#include <math.h>
#include <string.h>

enum {
    /* Coarser levels only spare rays and views a wait, so they have a quarter of the need. */
    COARSE_RANK = 2 * TRN_RANKS_A_HALVING
};

struct trn_focus_point {
    uint32_t id;
    int32_t count, capacity;
    trn_claim claims[];
};

static int64_t count_range(trn_tiles_in_reach range)
{
    return (int64_t)(range.x1 - range.x0 + 1) * (range.z1 - range.z0 + 1);
}

/* Shrinks the disc until its list is not much longer than the pool. */
static trn_disc fit_to_pool(const trn_streamer *streamer, trn_disc place)
{
    const trn_layer_info *heights = &streamer->map->layers[TRN_LAYER_HEIGHTS];
    const double diagonal = hypot(heights->width * streamer->map->spacing_x,
                                  heights->height * streamer->map->spacing_z);
    place.radius = trn_min(place.radius, hypot(place.x, place.z) + diagonal);
    while (count_range(trn_tiles_round(streamer->map, place, 0)) >
           2 * (int64_t)streamer->cache.capacity)
        place.radius *= 0.9;
    return place;
}

/* The need halves one tile away, and again each time that distance plus a tile doubles. */
static int32_t rank_at(double tiles_away, int32_t level)
{
    const double rank = tiles_away > 0 ? ceil(TRN_RANKS_A_HALVING * log2(1 + tiles_away)) : 0;
    return (int32_t)trn_min(rank + (level > 0 ? COARSE_RANK : 0), TRN_CLAIM_RANKS - 1);
}

static int32_t list_claims(const trn_streamer *streamer, trn_disc place, trn_claim *claims)
{
    const trn_map *map = streamer->map;
    int32_t count = 0;
    for (int32_t level = 0; level <= streamer->top_level; level++) {
        const trn_tiles_in_reach range = trn_tiles_round(map, place, level);
        const double size = trn_tile_metres(trn_max(map->spacing_x, map->spacing_z), level);
        for (int32_t z = range.z0; z <= range.z1; z++)
            for (int32_t x = range.x0; x <= range.x1; x++) {
                const trn_tile_key key = trn_height_key(level, x, z);
                const double distance = trn_distance_to_tile(map, place, key);
                if (distance <= place.radius)
                    claims[count++] = trn_claim_on(key, rank_at(distance / size, level));
            }
    }
    return count;
}

/* Enough for a disc of this radius anywhere on the map, so that moving it allocates nothing. */
static int32_t room_for(const trn_streamer *streamer, trn_disc place)
{
    const trn_map *map = streamer->map;
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    /* A cell more allows for rounding. */
    const double across = 2 * place.radius + trn_max(map->spacing_x, map->spacing_z);
    int64_t room = 0;
    for (int32_t level = 0; level <= streamer->top_level; level++) {
        const int64_t tiles =
            (int64_t)(trn_tile_at(across, map->spacing_x, heights->width, level) + 2) *
            (trn_tile_at(across, map->spacing_z, heights->height, level) + 2);
        const int64_t most = 2 * (int64_t)streamer->cache.capacity;
        room += tiles < most ? tiles : most;
    }
    return (int32_t)room;
}

static int32_t position_of(const trn_focus_points *points, uint32_t id)
{
    return points->count > 0 ? trn_tile_index_find(&points->positions, (uint64_t)id + 1) : -1;
}

static bool reserve_draft(trn_focus_points *points, const trn_host *host, int32_t room,
                          terrain_error *error)
{
    if (room <= points->draft_capacity)
        return true;
    trn_claim *draft = TRN_RESERVE(host, trn_claim, (size_t)room, error);
    if (!draft)
        return false;
    trn_free(host, points->draft);
    points->draft = draft;
    points->draft_capacity = room;
    return true;
}

static bool reserve_point(trn_focus_points *points, const trn_host *host, terrain_error *error)
{
    if (points->count < points->capacity)
        return true;
    const size_t capacity = 2 * (size_t)points->capacity + 8;
    if (!trn_tile_index_reserve(&points->positions, host, capacity, error))
        return false;
    trn_focus_point **grown = TRN_RESERVE(host, trn_focus_point *, capacity, error);
    if (!grown)
        return false;
    for (int32_t i = 0; i < points->count; i++)
        grown[i] = points->points[i];
    trn_free(host, points->points);
    points->points = grown;
    points->capacity = (int32_t)capacity;
    return true;
}

/* A point that moves holds its old claims and its new ones for a moment. However many points there
 * are, no tile has more claims than there are ranks. */
static bool reserve_claims(trn_focus_points *points, trn_streamer *streamer, size_t room,
                           terrain_error *error)
{
    const trn_layer_info *heights = &streamer->map->layers[TRN_LAYER_HEIGHTS];
    double most = 0;
    for (int32_t level = 0; level <= streamer->top_level; level++)
        most += (double)TRN_CLAIM_RANKS * trn_tile_count(heights->width, level) *
                trn_tile_count(heights->height, level);
    const size_t count = (size_t)trn_min((double)room + points->draft_capacity, most);
    trn_mutex_lock(&streamer->mutex);
    const bool is_first = points->claims.capacity == 0;
    const bool reserved = trn_claims_reserve(&points->claims, streamer->host, count, error);
    if (reserved && is_first)
        trn_demand_add_list(&streamer->demand, &points->claims.list);
    trn_mutex_unlock(&streamer->mutex);
    return reserved;
}

/* The point with that id, made or enlarged if it has too little room. */
static trn_focus_point *provide_point(trn_focus_points *points, trn_streamer *streamer, uint32_t id,
                                      int32_t room, terrain_error *error)
{
    const trn_host *host = streamer->host;
    int32_t at = position_of(points, id);
    trn_focus_point *old = at >= 0 ? points->points[at] : NULL;
    if (old && old->capacity >= room)
        return old;
    const size_t total = points->room + (size_t)(room - (old ? old->capacity : 0));
    if (!reserve_draft(points, host, room, error) ||
        (!old && !reserve_point(points, host, error)) ||
        !reserve_claims(points, streamer, total, error))
        return NULL;
    trn_focus_point *focus =
        trn_allocate(host, 1, sizeof *focus + (size_t)room * sizeof(trn_claim), false, error);
    if (!focus)
        return NULL;
    focus->id = id;
    focus->count = old ? old->count : 0;
    focus->capacity = room;
    if (old) {
        memcpy(focus->claims, old->claims, (size_t)old->count * sizeof(trn_claim));
        trn_free(host, old);
    } else {
        at = points->count++;
        trn_tile_index_put(&points->positions, (uint64_t)id + 1, at);
    }
    points->room = total;
    return points->points[at] = focus;
}

static bool claims_tile(const trn_focus_point *focus, trn_tile_key key)
{
    for (int32_t i = 0; i < focus->count; i++)
        if (trn_tile_id(trn_claimed_tile(focus->claims[i])) == trn_tile_id(key))
            return true;
    return false;
}

/* Under the mutex. */
static void replace_claims(trn_focus_points *points, trn_streamer *streamer, trn_focus_point *focus,
                           int32_t count)
{
    trn_tile_cache *cache = &streamer->cache;
    for (int32_t i = 0; i < count; i++) {
        /* That a tile was given up may be old news, and a teleport must not go by that. */
        const trn_tile_key key = trn_claimed_tile(points->draft[i]);
        trn_failed_read *failure = trn_failed_read_of(&cache->failures, trn_tile_id(key));
        if (trn_is_given_up(failure) && !claims_tile(focus, key)) {
            trn_give_another_chance(failure);
            points->claims.list.settled = 0;
        }
        trn_claims_add(&points->claims, cache, points->draft[i]);
    }
    for (int32_t i = 0; i < focus->count; i++)
        trn_claims_remove(&points->claims, cache, focus->claims[i]);
    memcpy(focus->claims, points->draft, (size_t)count * sizeof(trn_claim));
    focus->count = count;
}

bool trn_set_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id, trn_disc place,
                   bool *changed, terrain_error *error)
{
    trn_focus_point *focus = provide_point(points, streamer, id, room_for(streamer, place), error);
    if (!focus)
        return false;
    const int32_t count = list_claims(streamer, fit_to_pool(streamer, place), points->draft);
    *changed = count != focus->count ||
               memcmp(focus->claims, points->draft, (size_t)count * sizeof(trn_claim)) != 0;
    if (!*changed)
        return true;
    /* A step frees little room, so what the cache has refused stays refused until it says
     * otherwise. */
    const trn_tiles_in_reach centre =
        trn_tiles_round(streamer->map, (trn_disc){place.x, place.z, 0}, 0);
    const bool steps =
        2 * count > focus->count && claims_tile(focus, trn_height_key(0, centre.x0, centre.z0));
    trn_mutex_lock(&streamer->mutex);
    if (focus->count > 0 && !steps)
        streamer->demand.refused_need = 0;
    replace_claims(points, streamer, focus, count);
    trn_mutex_unlock(&streamer->mutex);
    return true;
}

void trn_clear_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id)
{
    const int32_t at = position_of(points, id);
    if (at < 0)
        return;
    trn_focus_point *focus = points->points[at];
    trn_mutex_lock(&streamer->mutex);
    replace_claims(points, streamer, focus, 0);
    streamer->demand.refused_need = 0;
    trn_mutex_unlock(&streamer->mutex);
    points->points[at] = points->points[--points->count];
    trn_tile_index_put(&points->positions, (uint64_t)points->points[at]->id + 1, at);
    trn_tile_index_remove(&points->positions, (uint64_t)id + 1);
    points->room -= (size_t)focus->capacity;
    trn_free(streamer->host, focus);
}

void trn_focus_points_free(trn_focus_points *points, const trn_host *host)
{
    for (int32_t i = 0; i < points->count; i++)
        trn_free(host, points->points[i]);
    trn_free(host, points->points);
    trn_tile_index_free(&points->positions, host);
    trn_claims_free(&points->claims, host);
    trn_free(host, points->draft);
}
