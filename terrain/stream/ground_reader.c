#include "stream/ground_reader.h"

#include <math.h>

static int32_t fetch(trn_ground_reader *reader, trn_tile_key key, terrain_error *error)
{
    trn_streamer *streamer = &reader->ground->streamer;
    const bool waits = reader->waits && trn_streamer_may_wait(streamer, NULL);
    trn_mutex_lock(&streamer->mutex);
    if (!reader->missed && waits)
        reader->retry_up_to = streamer->cache.failures.serial;
    const bool failed =
        trn_cache_failed_since(&streamer->cache, trn_tile_id(key), reader->retry_up_to);
    if (failed && error)
        *error = streamer->last_failure;
    if (!waits)
        trn_demand_request(&streamer->demand, &streamer->cache, key);
    trn_mutex_unlock(&streamer->mutex);
    reader->missed = true;
    reader->lack = failed || waits ? TERRAIN_UNREADABLE : TERRAIN_NOT_LOADED;
    if (!failed && !waits && error)
        trn_streamer_may_wait(streamer, error);
    if (failed || !waits)
        return -1;

    trn_read_unlock(&streamer->querying);
    if (reader->has_new_requests)
        trn_streamer_wake(streamer);
    reader->has_new_requests = false;
    const int32_t slot = trn_streamer_fetch(streamer, key, reader->retry_up_to, error);
    trn_read_lock(&streamer->querying);
    if (slot >= 0) {
        /* Listed, so that a view short of room does not take the slot back before the next call. */
        trn_mutex_lock(&streamer->mutex);
        trn_demand_request(&streamer->demand, &streamer->cache, key);
        trn_mutex_unlock(&streamer->mutex);
        trn_streamer_unpin(streamer, slot);
    }
    return slot;
}

bool trn_should_look_ahead(trn_ground_reader *reader, trn_tile_key key)
{
    if (!reader->waits || reader->resident_only || trn_find_resident(reader, key) >= 0)
        return false;
    trn_streamer *streamer = &reader->ground->streamer;
    const bool may_wait = trn_streamer_may_wait(streamer, NULL);
    trn_mutex_lock(&streamer->mutex);
    const bool foreseen = trn_want_list_need(&streamer->demand.requests, key) > 0 ||
                          trn_failed_read_of(&streamer->cache.failures, trn_tile_id(key));
    trn_mutex_unlock(&streamer->mutex);
    reader->lookahead = trn_demand_lookahead(&streamer->cache);
    /* A reader that cannot wait misses every tile, and one batch of requests is all that fits. */
    return !foreseen && (may_wait || !reader->has_new_requests);
}

bool trn_expect_tile(trn_ground_reader *reader, trn_tile_key key)
{
    trn_streamer *streamer = &reader->ground->streamer;
    if (reader->lookahead > 0 && trn_find_resident(reader, key) < 0) {
        trn_mutex_lock(&streamer->mutex);
        reader->lookahead -= trn_demand_request(&streamer->demand, &streamer->cache, key);
        trn_mutex_unlock(&streamer->mutex);
        reader->has_new_requests = true;
    }
    return reader->lookahead > 0;
}

enum {
    SEEN_SIDE = 32,
    /* Where storage is fast, going through more points than this costs more than it saves. */
    NEAR_POINTS = 1024
};

/* Most points share their tile with an earlier one, and `seen` spares those the lock. */
static bool expect_point(trn_ground_reader *reader, double x, double z, uint64_t *seen)
{
    const trn_surface *surface = &reader->ground->surface;
    if (!trn_on_map(surface, x, z))
        return true;
    const trn_tile_key key = trn_tile_of(trn_locate(surface, x, z), 0);
    uint64_t *last = &seen[(uint32_t)key.z % SEEN_SIDE * SEEN_SIDE + (uint32_t)key.x % SEEN_SIDE];
    if (*last == trn_tile_id(key))
        return true;
    *last = trn_tile_id(key);
    return trn_expect_tile(reader, key);
}

void trn_look_ahead_in_points(trn_ground_reader *reader, const double *xz, size_t count)
{
    const trn_surface *surface = &reader->ground->surface;
    if (!reader->waits || count < 2 || !trn_on_map(surface, xz[0], xz[1]) ||
        !trn_should_look_ahead(reader, trn_tile_of(trn_locate(surface, xz[0], xz[1]), 0)))
        return;
    trn_streamer *streamer = &reader->ground->streamer;
    trn_mutex_lock(&streamer->mutex);
    count = streamer->loads.joins || count < NEAR_POINTS ? count : NEAR_POINTS;
    trn_mutex_unlock(&streamer->mutex);
    uint64_t seen[SEEN_SIDE * SEEN_SIDE] = {0};
    for (size_t i = 0; i < count && expect_point(reader, xz[2 * i], xz[2 * i + 1], seen);)
        i++;
}

void trn_look_ahead_in_tiles(trn_ground_reader *reader, trn_tile_key key, terrain_rect tiles)
{
    if (!trn_should_look_ahead(reader, key))
        return;
    while (key.z < tiles.row + tiles.height && trn_expect_tile(reader, key))
        if (++key.x == tiles.column + tiles.width) {
            key.x = tiles.column;
            key.z++;
        }
}

static trn_tile_key nearest_tile(const trn_surface *surface, double x, double z)
{
    return trn_tile_of(trn_locate(surface, trn_fclamp(x, 0, surface->extent_x),
                                  trn_fclamp(z, 0, surface->extent_z)),
                       0);
}

void trn_look_ahead_in_area(trn_ground_reader *reader, double x0, double z0, double x1, double z1)
{
    const trn_tile_key first = nearest_tile(&reader->ground->surface, x0, z0);
    const trn_tile_key last = nearest_tile(&reader->ground->surface, x1, z1);
    const terrain_rect tiles = {first.x, first.z, last.x - first.x + 1, last.z - first.z + 1};
    /* What is expected of a larger area might be gone again before its turn. */
    if (trn_area(tiles) > (size_t)trn_demand_lookahead(&reader->ground->streamer.cache))
        return;
    for (int32_t z = first.z; z <= last.z; z++)
        for (int32_t x = first.x; x <= last.x; x++)
            trn_look_ahead_in_tiles(reader, trn_height_key(0, x, z), tiles);
}

int32_t trn_fetch_missing(trn_ground_reader *reader, trn_tile_key key)
{
    if (!reader->resident_only)
        return fetch(reader, key, NULL);
    reader->lack = TERRAIN_NOT_LOADED;
    return -1;
}

const trn_height_tile *trn_require_height_tile(trn_ground_reader *reader, trn_tile_key key,
                                               terrain_error *error)
{
    int32_t slot = trn_find_resident(reader, key);
    if (slot < 0)
        slot = fetch(reader, key, error);
    return slot < 0 ? NULL : &trn_tile_in_slot(reader, slot)->ground;
}

const trn_height_tile *trn_finest_resident_tile(const trn_ground_reader *reader,
                                                trn_cell_point place, int32_t *level)
{
    const trn_streamer *streamer = &reader->ground->streamer;
    for (*level = 0; *level < streamer->top_level; ++*level) {
        const int32_t slot = trn_find_resident(reader, trn_tile_of(place, *level));
        if (slot >= 0)
            return &trn_tile_in_slot(reader, slot)->ground;
    }
    return streamer->top;
}

double trn_estimate_ground(const trn_ground_reader *reader, trn_cell_point place, trn_slope *slope)
{
    const trn_surface *surface = &reader->ground->surface;
    int32_t level = 0;
    const trn_height_tile *tile = trn_finest_resident_tile(reader, place, &level);
    double y = trn_surface_estimate(surface, tile, level, place, slope);
    if (trn_has_fine(reader->ground, TRN_HOLDS_HEIGHTS))
        trn_lay_fine_edits(reader->ground, &place, 0, &y, slope);
    return y;
}

terrain_answer trn_ground_at(trn_ground_reader *reader, double x, double z, double *y,
                             trn_slope *slope)
{
    const trn_surface *surface = &reader->ground->surface;
    if (!trn_on_map(surface, x, z)) {
        *y = 0;
        if (slope)
            *slope = (trn_slope){0, 0};
        return isfinite(x) && isfinite(z) ? TERRAIN_OUTSIDE : TERRAIN_INVALID;
    }
    const trn_cell_point place = trn_locate(surface, x, z);
    const int32_t slot = trn_find_or_fetch(reader, trn_tile_of(place, 0));
    if (slot >= 0)
        return trn_resident_ground_at(reader, slot, place, y, slope);
    *y = trn_estimate_ground(reader, place, slope);
    return reader->lack;
}
