/* What the threads that stream tiles share. */
#ifndef TRN_STREAM_STREAMER_STATE_H
#define TRN_STREAM_STREAMER_STATE_H

#include "base/jobs.h"
#include "stream/tile_loads.h"

enum {
    TRN_MAX_DECODERS = 10
};

/* A thread in trn_streamer_fetch. */
typedef struct trn_tile_waiter {
    struct trn_tile_waiter *next;
    trn_tile_key key;
} trn_tile_waiter;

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
    /* Under `mutex`, which it may let go of: sets as many workers going as have something to do. */
    void (*dispatch)(struct trn_streamer *streamer);
    bool async;          /* Reads finish later. */
    int workers;         /* Jobs at once, by the cores, */
    int most_jobs;       /* and while reads block and are slow. */
    double work_seconds; /* streaming.work_ms */

    /* Taken in this order, and neither is held while storage is read. The cache's index and clock
     * change only under both, so that a query finds its tile with one lock. */
    trn_rwlock querying;
    trn_mutex mutex;

    /* Under `mutex`. */
    trn_condition cache_changed, read_failed;
    trn_tile_cache cache;
    trn_tile_demand demand;
    trn_tile_loads loads;
    trn_tile_waiter *waiters;
    trn_store_scratch *scratches[TRN_MAX_DECODERS];
    int spare_scratches;
    int arrivals;       /* Tiles that have been read, and that no thread has taken. */
    int busy;           /* Jobs that are submitted and not finished, */
    int decoding;       /* and those of them that decode. */
    int dispatching;    /* Threads that are submitting jobs. */
    int slowness;       /* A score of how long blocking reads have lately taken. */
    bool must_dispatch; /* A step has made work for other jobs, or for the timer. */
    double next_sweep;
    double credit, credited_at; /* The seconds of work that are left, where there are no threads. */
    bool file_changed;
    terrain_error change;       /* Why the file counts as changed. */
    terrain_error last_failure; /* Why a tile last failed. */
    bool closing, told_of_budget, has_retry_timer;
    trn_thread retry_timer;
} trn_streamer;

#endif
