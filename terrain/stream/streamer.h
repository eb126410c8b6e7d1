/* Brings tiles from the store into the cache, on workers or on a thread that will wait. */
#ifndef TRN_STREAM_STREAMER_H
#define TRN_STREAM_STREAMER_H

#include "base/jobs.h"
#include "stream/tile_demand.h"

/* Changes a tile that has just been read, before anyone sees it. */
typedef void (*trn_amend_tile_fn)(const void *user, trn_tile_key key, trn_tile *tile);

typedef struct trn_streamer {
    /* Fixed once it has started. */
    const trn_host *host;
    const trn_store *store;
    const trn_map *map;
    int32_t top_level;
    const trn_height_tile *top; /* Always resident. */
    trn_amend_tile_fn amend;    /* Optional. It runs while `querying` is written. */
    const void *amend_user;
    trn_jobs *jobs;
    int workers;
    trn_store_scratch *scratches[TRN_MAX_LOADS];

    /* Taken in this order, and neither is held while storage is read. The cache's index and clock
     * change only under both, so that a query finds its tile with one lock. */
    trn_rwlock querying;
    trn_mutex mutex;

    /* Under `mutex`. */
    trn_condition cache_changed, read_failed;
    trn_tile_cache cache;
    trn_tile_demand demand;
    int busy; /* Jobs that are submitted and not finished. */
    bool closing, told_of_budget, has_retry_timer;
    trn_thread retry_timer;
} trn_streamer;

/* Starts a zeroed streamer, and loads the top tile of the heights. Always stop it. */
bool trn_streamer_start(trn_streamer *streamer, const trn_host *host, const trn_store *store,
                        int32_t megabytes, terrain_error *error);
void trn_streamer_stop(trn_streamer *streamer);

/* Sets workers going if any tile is to be loaded. Hold neither lock. */
void trn_streamer_wake(trn_streamer *streamer);
/* The same, only if a failed tile's time has come. A host that has its own jobs gets no timer from
 * us, so every call with which it may wait for tiles makes this one. */
void trn_streamer_retry(trn_streamer *streamer);

/* Gives the tile's slot, pinned, or -1 if it cannot be read. A tile whose failure has a serial of
 * at most `retry_up_to` is tried again. `error` is filled only by a failure on this thread.
 * Hold neither lock. */
int32_t trn_streamer_fetch(trn_streamer *streamer, trn_tile_key key, uint64_t retry_up_to,
                           terrain_error *error);
/* The same, but sits out a failing tile's first tries. */
int32_t trn_streamer_await(trn_streamer *streamer, trn_tile_key key);
void trn_streamer_unpin(trn_streamer *streamer, int32_t slot);

#endif
