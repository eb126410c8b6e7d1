#include "stream/live_ground.h"

#include <math.h>

#include "settings/import_values.h"
#include "tiles/blocks.h"

trn_source_promise trn_promise_of(const terrain_source *source, const terrain_settings *settings,
                                  const trn_map *map)
{
    trn_source_promise promise = {-TRN_HEIGHT_LIMIT, TRN_HEIGHT_LIMIT, INFINITY};
    if (map->exact || !source)
        return promise;
    trn_import_values import;
    trn_settings_import_values(settings, &import);
    if (source->min_height != 0 || source->max_height != 0) {
        const bool sunk = import.voids == TRN_VOIDS_HEIGHT;
        promise.low = trn_min(source->min_height, sunk ? import.void_height : INFINITY);
        promise.high = trn_max(source->max_height, sunk ? import.void_height : -INFINITY);
    }
    /* The ground that takes a void's place is not the source's, and may be steeper. */
    if (source->max_slope > 0 && import.voids == TRN_VOIDS_HOLE)
        promise.rise = source->max_slope * (map->spacing_x + map->spacing_z);
    return promise;
}

void trn_live_ground_sum_up(trn_live_ground *ground)
{
    const trn_streamer *streamer = &ground->streamer;
    const terrain_rect blocks = trn_blocks_on_map(&streamer->map->layers[TRN_LAYER_HEIGHTS],
                                                  trn_height_key(streamer->top_level, 0, 0));
    trn_summary whole = trn_empty_summary();
    for (int32_t z = 0; z < blocks.height; z++)
        for (int32_t x = 0; x < blocks.width; x++) {
            const trn_summary part = trn_get_summary(streamer->top, trn_block_index(x, z));
            trn_merge_summary(&whole, &part);
        }
    ground->whole = whole.block;
    ground->has_coarse_holes = whole.holes & TRN_SOME_HOLE;
}

bool trn_live_ground_start(trn_live_ground *ground, const trn_host *host, const trn_store *store,
                           trn_source_promise promise, const trn_streaming_values *values,
                           terrain_error *error)
{
    const trn_map *map = trn_store_map(store);
    trn_rwlock_init(&ground->drawing);
    trn_fine_tree_init(&ground->fine, map);
    ground->promise = promise;
    ground->columns_a_metre = 1 / map->spacing_x;
    ground->rows_a_metre = 1 / map->spacing_z;
    if (!trn_streamer_start(&ground->streamer, host, store, values, error))
        return false;
    trn_live_ground_sum_up(ground);
    return true;
}

void trn_live_ground_stop(trn_live_ground *ground)
{
    trn_streamer_stop(&ground->streamer);
    trn_fine_tree_free(&ground->fine, ground->streamer.host);
    trn_rwlock_destroy(&ground->drawing);
}
