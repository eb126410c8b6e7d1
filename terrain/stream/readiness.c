#include "stream/readiness.h"

static terrain_readiness prospect_of(const trn_focus_claims *claims, const trn_tile_demand *demand,
                                     trn_tile_key key)
{
    float need =
        trn_want_list_need(&demand->requests, key) > 0 ? INFINITY : trn_claims_need(claims, key);
    for (const trn_want_list *list = demand->requests.next; list && need <= demand->refused_need;
         list = list->next)
        if (list != &claims->list)
            need = trn_maxf(need, trn_want_list_need(list, key));
    if (need > demand->refused_need)
        return TERRAIN_PLACE_LOADING;
    return need > 0 ? TERRAIN_PLACE_OVER_BUDGET : TERRAIN_PLACE_NOT_WANTED;
}

static terrain_readiness survey(const trn_focus_claims *claims, const trn_streamer *streamer,
                                trn_disc place, bool explain)
{
    const trn_tile_cache *cache = &streamer->cache;
    const trn_tiles_in_reach range = trn_tiles_round(streamer->map, place, 0);
    int32_t room = cache->capacity - (streamer->top_level > 0);
    bool unreadable = false;
    /* The farthest tile that is awaited has the least need, and so the worst prospect. */
    trn_tile_key awaited = {0};
    double farthest = -1;
    for (int32_t z = range.z0; z <= range.z1; z++)
        for (int32_t x = range.x0; x <= range.x1; x++) {
            const trn_tile_key key = trn_height_key(0, x, z);
            const double distance = trn_distance_to_tile(streamer->map, place, key);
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
        return prospect_of(claims, &streamer->demand, awaited);
    return unreadable ? TERRAIN_PLACE_UNREADABLE : TERRAIN_PLACE_READY;
}

terrain_readiness trn_readiness_of(const trn_focus_claims *claims, trn_streamer *streamer,
                                   trn_disc place, bool explain)
{
    trn_mutex_lock(&streamer->mutex);
    const terrain_readiness readiness = survey(claims, streamer, place, explain);
    trn_mutex_unlock(&streamer->mutex);
    return readiness;
}
