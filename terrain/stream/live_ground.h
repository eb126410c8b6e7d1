/* The ground as it is now: streamed tiles, and the surface that settings lay over them. Edits
 * change it, and queries and views read it. */
#ifndef TRN_STREAM_LIVE_GROUND_H
#define TRN_STREAM_LIVE_GROUND_H

#include "stream/fine_samples.h"
#include "stream/streamer.h"

/* What a callback source has promised of the samples that have not been read. */
typedef struct trn_source_promise {
    double low, high; /* As far as heights can go, if not stated. */
    double rise;      /* From a sample to its diagonal neighbour; infinite if not stated. */
} trn_source_promise;

/* `source` is the checked one behind the map, or NULL for a file. */
trn_source_promise trn_promise_of(const terrain_source *source, const terrain_settings *settings,
                                  const trn_map *map);

typedef struct trn_live_ground {
    trn_streamer streamer;
    trn_source_promise promise;
    double columns_a_metre, rows_a_metre;
    bool (*is_plant_removed)(const void *editor, uint64_t id);

    /* Read by views for a whole update, so that loads need not wait for those as they do for
     * queries. It is taken before the streamer's locks. */
    trn_rwlock drawing;

    /* These, and the contents of resident tiles, change between trn_begin_change and
     * trn_end_change, so either `drawing` or `querying` is enough to read them. */
    trn_surface surface;
    trn_fine_tree fine;
    trn_block whole;       /* Bounds the blocks of the top tile. */
    bool has_coarse_holes; /* Some block of the top tile has a hole. */
    uint64_t change_count;
} trn_live_ground;

static inline void trn_begin_change(trn_live_ground *ground)
{
    trn_write_lock(&ground->drawing);
    trn_write_lock(&ground->streamer.querying);
}

static inline void trn_end_change(trn_live_ground *ground)
{
    ground->change_count++;
    trn_write_unlock(&ground->streamer.querying);
    trn_write_unlock(&ground->drawing);
}

static inline terrain_rect trn_whole_map(const trn_live_ground *ground)
{
    const trn_layer_info *heights = &ground->streamer.map->layers[TRN_LAYER_HEIGHTS];
    return (terrain_rect){0, 0, heights->width, heights->height};
}

/* Starts zeroed ground, whose surface is still to be set. Always stop it. */
bool trn_live_ground_start(trn_live_ground *ground, const trn_host *host, const trn_store *store,
                           trn_source_promise promise, const trn_streaming_values *values,
                           terrain_error *error);
void trn_live_ground_stop(trn_live_ground *ground);

/* Brings `whole` up to date. */
void trn_live_ground_sum_up(trn_live_ground *ground);

#endif
