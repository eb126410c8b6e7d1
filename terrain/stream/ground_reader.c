#include "stream/ground_reader.h"

#include <math.h>

static int32_t fetch(trn_ground_reader *reader, trn_tile_key key, terrain_error *error)
{
    trn_streamer *streamer = &reader->ground->streamer;
    trn_mutex_lock(&streamer->mutex);
    if (!reader->missed && reader->waits)
        reader->retry_up_to = streamer->cache.failures.serial;
    const bool failed =
        trn_cache_failed_since(&streamer->cache, trn_tile_id(key), reader->retry_up_to);
    if (!reader->waits)
        trn_demand_request(&streamer->demand, &streamer->cache, key);
    trn_mutex_unlock(&streamer->mutex);
    reader->missed = true;
    reader->lack = failed || reader->waits ? TERRAIN_UNREADABLE : TERRAIN_NOT_LOADED;
    if (failed || !reader->waits)
        return -1;

    trn_read_unlock(&streamer->querying);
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
    if (slot >= 0)
        return &trn_tile_in_slot(reader, slot)->ground;
    /* This stands if the read that failed was another thread's. */
    terrain_error cause;
    trn_set_error(&cause, TERRAIN_ERROR_IO,
                  "The height tile (%d, %d) of level %d cannot be read; the log says why.",
                  (int)key.x, (int)key.z, (int)key.level);
    slot = fetch(reader, key, &cause);
    if (slot < 0 && error)
        *error = cause;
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
