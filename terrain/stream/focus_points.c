#include "stream/focus_points.h"

#include <math.h>

#include "stream/level_lattice.h"

/* At the focus itself. Coarser levels only spare rays and views a wait, so they yield first. */
static const double FULL_DETAIL_NEED = 48, COARSE_NEED = 12;

struct trn_focus_point {
    trn_focus_point *next;
    uint32_t id;
    trn_want_list list;
    int32_t capacity;
};

typedef struct tiles_in_reach {
    int32_t x0, z0, x1, z1; /* Inclusive. */
} tiles_in_reach;

static double tile_metres(double spacing, int32_t level)
{
    return ldexp(spacing, level + TRN_TILE_SHIFT);
}

static int32_t tile_at(double metres, double spacing, int32_t samples, int32_t level)
{
    return (int32_t)trn_fclamp(metres / tile_metres(spacing, level), 0,
                               trn_tile_count(samples, level) - 1);
}

static tiles_in_reach tiles_round(const trn_map *map, trn_disc place, int32_t level)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    return (tiles_in_reach){
        tile_at(place.x - place.radius, map->spacing_x, heights->width, level),
        tile_at(place.z - place.radius, map->spacing_z, heights->height, level),
        tile_at(place.x + place.radius, map->spacing_x, heights->width, level),
        tile_at(place.z + place.radius, map->spacing_z, heights->height, level)};
}

static double gap_to_tile(double metres, double spacing, int32_t samples, int32_t level,
                          int32_t tile)
{
    const double size = tile_metres(spacing, level);
    const double end = trn_min((tile + 1) * size, (samples - 1) * spacing);
    return trn_max(trn_max(tile * size - metres, metres - end), 0);
}

static double distance_to_tile(const trn_map *map, trn_disc place, trn_tile_key key)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    return hypot(gap_to_tile(place.x, map->spacing_x, heights->width, key.level, key.x),
                 gap_to_tile(place.z, map->spacing_z, heights->height, key.level, key.z));
}

static int64_t count_range(tiles_in_reach range)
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
    while (count_range(tiles_round(streamer->map, place, 0)) >
           2 * (int64_t)streamer->cache.capacity)
        place.radius *= 0.9;
    return place;
}

/* Shell sort, since qsort may allocate behind the host's back. */
static void sort_by_need(trn_wanted *wanted, int32_t count)
{
    for (int32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (int32_t i = gap; i < count; i++) {
            const trn_wanted moving = wanted[i];
            int32_t at = i;
            for (; at >= gap && wanted[at - gap].need < moving.need; at -= gap)
                wanted[at] = wanted[at - gap];
            wanted[at] = moving;
        }
    }
}

/* One more than fits, so that a focus which is too wide is seen to be short of room. */
static int32_t longest_list(const trn_streamer *streamer)
{
    return streamer->cache.capacity + 1;
}

static int32_t list_tiles(const trn_streamer *streamer, trn_disc place, trn_wanted *wanted)
{
    const trn_map *map = streamer->map;
    int32_t count = 0;
    for (int32_t level = 0; level <= streamer->top_level; level++) {
        const tiles_in_reach range = tiles_round(map, place, level);
        const double size = tile_metres(trn_max(map->spacing_x, map->spacing_z), level);
        for (int32_t z = range.z0; z <= range.z1; z++)
            for (int32_t x = range.x0; x <= range.x1; x++) {
                const trn_tile_key key = trn_height_key(level, x, z);
                const double distance = distance_to_tile(map, place, key);
                const double need = level == 0 ? FULL_DETAIL_NEED : COARSE_NEED;
                if (distance <= place.radius)
                    wanted[count++] = (trn_wanted){key, (float)(need / (1 + distance / size))};
            }
    }
    sort_by_need(wanted, count);
    return trn_least(count, longest_list(streamer));
}

/* Enough for a disc of this radius anywhere on the map, so that moving it allocates nothing. */
static int32_t room_for(const trn_streamer *streamer, trn_disc place)
{
    const trn_map *map = streamer->map;
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const double across = 2 * place.radius;
    int64_t room = 0;
    for (int32_t level = 0; level <= streamer->top_level; level++) {
        const int64_t tiles =
            (int64_t)(tile_at(across, map->spacing_x, heights->width, level) + 3) *
            (tile_at(across, map->spacing_z, heights->height, level) + 3);
        const int64_t most = 2 * (int64_t)streamer->cache.capacity;
        room += tiles < most ? tiles : most;
    }
    return (int32_t)room;
}

static trn_focus_point **find_focus(trn_focus_points *points, uint32_t id)
{
    trn_focus_point **link = &points->first;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    return link;
}

/* The focus and its list are one block. */
static trn_focus_point *create_focus(const trn_host *host, uint32_t id, int32_t capacity,
                                     terrain_error *error)
{
    trn_focus_point *focus =
        trn_allocate(host, 1, sizeof *focus + (size_t)capacity * sizeof(trn_wanted), false, error);
    if (focus)
        *focus = (trn_focus_point){
            .id = id, .list.wanted = (trn_wanted *)(focus + 1), .capacity = capacity};
    return focus;
}

static bool reserve_draft(trn_focus_points *points, const trn_host *host, int32_t room,
                          terrain_error *error)
{
    if (room <= points->draft_capacity)
        return true;
    trn_wanted *draft = TRN_RESERVE(host, trn_wanted, (size_t)room, error);
    if (!draft)
        return false;
    trn_free(host, points->draft);
    points->draft = draft;
    points->draft_capacity = room;
    return true;
}

/* That a tile was given up may be old news, and a teleport must not go by that. */
static void retry_newly_wanted(trn_streamer *streamer, const trn_focus_point *old,
                               const trn_wanted *wanted, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        trn_failed_read *failure =
            trn_failed_read_of(&streamer->cache.failures, trn_tile_id(wanted[i].key));
        if (trn_is_given_up(failure) && !(old && trn_want_list_need(&old->list, wanted[i].key) > 0))
            trn_give_another_chance(failure);
    }
}

bool trn_set_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id, trn_disc place,
                   terrain_error *error)
{
    const int32_t room = room_for(streamer, place);
    if (!reserve_draft(points, streamer->host, room, error))
        return false;
    trn_focus_point **link = find_focus(points, id);
    trn_focus_point *old = *link;
    const int32_t capacity = trn_least(room, longest_list(streamer));
    trn_focus_point *focus =
        old && old->capacity >= capacity ? old : create_focus(streamer->host, id, capacity, error);
    if (!focus)
        return false;
    const int32_t count = list_tiles(streamer, fit_to_pool(streamer, place), points->draft);

    trn_mutex_lock(&streamer->mutex);
    retry_newly_wanted(streamer, old, points->draft, count);
    /* A step frees little room, so what the cache has refused stays refused until it says
     * otherwise. */
    const bool steps = old == focus && 2 * count > old->list.count &&
                       trn_want_list_need(&old->list, points->draft[0].key) > 0;
    if (old && !steps)
        trn_demand_remove_list(&streamer->demand, &old->list);
    trn_want_list_replace(&focus->list, points->draft, count);
    if (!steps)
        trn_demand_add_list(&streamer->demand, &focus->list);
    trn_mutex_unlock(&streamer->mutex);

    focus->next = old ? old->next : NULL;
    *link = focus;
    if (old != focus)
        trn_free(streamer->host, old);
    return true;
}

void trn_clear_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id)
{
    trn_focus_point **link = find_focus(points, id);
    trn_focus_point *focus = *link;
    if (!focus)
        return;
    *link = focus->next;
    trn_mutex_lock(&streamer->mutex);
    trn_demand_remove_list(&streamer->demand, &focus->list);
    trn_mutex_unlock(&streamer->mutex);
    trn_free(streamer->host, focus);
}

void trn_focus_points_free(trn_focus_points *points, const trn_host *host)
{
    while (points->first) {
        trn_focus_point *focus = points->first;
        points->first = focus->next;
        trn_free(host, focus);
    }
    trn_free(host, points->draft);
}

static terrain_readiness prospect_of(const trn_tile_demand *demand, trn_tile_key key)
{
    float need = trn_want_list_need(&demand->requests, key) > 0 ? INFINITY : 0;
    for (const trn_want_list *list = demand->requests.next; list && need <= demand->refused_need;
         list = list->next)
        need = trn_maxf(need, trn_want_list_need(list, key));
    if (need > demand->refused_need)
        return TERRAIN_PLACE_LOADING;
    return need > 0 ? TERRAIN_PLACE_OVER_BUDGET : TERRAIN_PLACE_NOT_WANTED;
}

static terrain_readiness survey(const trn_streamer *streamer, trn_disc place, bool explain)
{
    const trn_tile_cache *cache = &streamer->cache;
    const tiles_in_reach range = tiles_round(streamer->map, place, 0);
    int32_t room = cache->capacity - (streamer->top_level > 0);
    bool unreadable = false;
    /* The farthest tile that is awaited has the least need, and so the worst prospect. */
    trn_tile_key awaited = {0};
    double farthest = -1;
    for (int32_t z = range.z0; z <= range.z1; z++)
        for (int32_t x = range.x0; x <= range.x1; x++) {
            const trn_tile_key key = trn_height_key(0, x, z);
            const double distance = distance_to_tile(streamer->map, place, key);
            if (distance > place.radius)
                continue;
            if (room-- == 0)
                return TERRAIN_PLACE_OVER_BUDGET;
            if (trn_tile_index_find(&cache->index, trn_tile_id(key)) >= 0)
                continue;
            if (trn_is_given_up(trn_failed_read_of(&cache->failures, trn_tile_id(key)))) {
                unreadable = true;
            } else if (!explain) {
                return TERRAIN_PLACE_LOADING;
            } else if (distance > farthest) {
                farthest = distance;
                awaited = key;
            }
        }
    if (farthest >= 0)
        return prospect_of(&streamer->demand, awaited);
    return unreadable ? TERRAIN_PLACE_UNREADABLE : TERRAIN_PLACE_READY;
}

terrain_readiness trn_readiness_of(trn_streamer *streamer, trn_disc place, bool explain)
{
    trn_mutex_lock(&streamer->mutex);
    const terrain_readiness readiness = survey(streamer, place, explain);
    trn_mutex_unlock(&streamer->mutex);
    return readiness;
}
