#include "stream/streamer.h"

#include "stream/level_lattice.h"
#include "stream/load_steps.h"
#include "stream/unwanted_reads.h"

enum {
    MIN_WORKERS = 2, /* So that one slow tile does not stop the rest. */
    MAX_WORKERS = TRN_MAX_DECODERS - TRN_WAITING_LOADS
};

/* With no threads, streaming.work_ms is earned anew in this time, however many calls come. */
static const double FRAME_SECONDS = 1.0 / 60;

static void time_retries(void *argument)
{
    trn_streamer *streamer = argument;
    trn_mutex_lock(&streamer->mutex);
    while (!streamer->closing) {
        trn_sleep_until_review(streamer, &streamer->read_failed);
        if (trn_review_failures(streamer))
            streamer->dispatch(streamer);
    }
    trn_mutex_unlock(&streamer->mutex);
}

/* However many threads wait for storage, no more decode than there are cores for. */
static bool decode_as_worker(trn_streamer *streamer)
{
    if (streamer->decoding == streamer->workers)
        return false;
    streamer->decoding++;
    const bool decoded = trn_decode_next_tile(streamer);
    streamer->decoding--;
    return decoded;
}

/* Reads that finish later are begun first, to keep the link busy. Fast storage is read only when
 * all that has come is decoded, so that each choice of a tile is fresh. */
static bool take_step(trn_streamer *streamer)
{
    if (streamer->async)
        return trn_read_next_load(streamer) || decode_as_worker(streamer);
    return decode_as_worker(streamer) ||
           ((streamer->loads.joins || streamer->arrivals == 0) && trn_read_next_load(streamer));
}

static void end_work(trn_streamer *streamer)
{
    streamer->busy--;
    if (streamer->told_of_budget || !trn_demand_is_short_of_ram(&streamer->demand))
        return;
    streamer->told_of_budget = true;
    trn_mutex_unlock(&streamer->mutex);
    trn_log(streamer->host, TERRAIN_LOG_WARNING,
            "The budget streaming.ram_mb holds %d tiles, and focus points, queries and views "
            "want more, so some ground stays coarse. Make the world with more, or ask for less.",
            (int)streamer->cache.capacity);
    trn_mutex_lock(&streamer->mutex);
}

static void stream_tiles(void *argument)
{
    trn_streamer *streamer = argument;
    trn_mutex_lock(&streamer->mutex);
    while (take_step(streamer))
        if (streamer->must_dispatch || streamer->arrivals > 1)
            streamer->dispatch(streamer);
    end_work(streamer);
    trn_mutex_unlock(&streamer->mutex);
}

static void work_for_a_slice(trn_streamer *streamer)
{
    const double slice = streamer->work_seconds, start = trn_seconds();
    const double earned = (start - streamer->credited_at) * slice / FRAME_SECONDS;
    const double end = start + trn_min(streamer->credit + earned, slice);
    streamer->busy++;
    /* Beginning a read costs next to nothing, and so goes on when the time is up. */
    for (double now = start;
         now < end ? take_step(streamer) : streamer->async && trn_read_next_load(streamer);)
        now = trn_seconds();
    streamer->credited_at = trn_seconds();
    streamer->credit = trn_max(end - streamer->credited_at, -slice);
    end_work(streamer);
}

static int count_useful_jobs(trn_streamer *streamer)
{
    trn_watch_blocking_reads(streamer);
    const bool blocks = !streamer->async && streamer->loads.joins;
    const int room = (blocks ? streamer->most_jobs : streamer->workers) - streamer->busy;
    const int decodes = trn_least(streamer->arrivals, streamer->workers - streamer->decoding);
    const int reads = trn_demand_count_loads(&streamer->demand, &streamer->cache,
                                             trn_least(room, trn_loads_room(&streamer->loads)));
    return trn_clamp(decodes + reads, 0, trn_most(room, 0));
}

static void dispatch(trn_streamer *streamer)
{
    streamer->must_dispatch = false;
    if (streamer->closing || !streamer->jobs)
        return;
    const bool manual = trn_jobs_are_manual(streamer->jobs);
    if (streamer->cache.failures.count > 0 && !streamer->has_retry_timer && !manual &&
        !streamer->host->hooks.submit_job)
        streamer->has_retry_timer =
            trn_thread_start(&streamer->retry_timer, time_retries, streamer, NULL);
    const int jobs = manual && streamer->busy > 0 ? 0 : count_useful_jobs(streamer);
    if (jobs == 0)
        return;
    streamer->dispatching++;
    if (manual) {
        work_for_a_slice(streamer);
    } else {
        streamer->busy += jobs;
        trn_mutex_unlock(&streamer->mutex);
        for (int i = 0; i < jobs; i++)
            trn_jobs_submit(streamer->jobs);
        trn_mutex_lock(&streamer->mutex);
    }
    streamer->dispatching--;
    if (streamer->closing)
        trn_condition_wake_all(&streamer->cache_changed);
}

void trn_streamer_wake(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    trn_review_failures(streamer);
    trn_cancel_reads(streamer);
    dispatch(streamer);
    trn_mutex_unlock(&streamer->mutex);
}

void trn_streamer_retry(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    const bool was_slow = streamer->loads.joins;
    trn_cancel_reads(streamer);
    trn_watch_blocking_reads(streamer);
    if (trn_review_failures(streamer) || trn_jobs_are_manual(streamer->jobs) ||
        streamer->loads.joins != was_slow)
        dispatch(streamer);
    trn_mutex_unlock(&streamer->mutex);
}

void trn_streamer_unpin(trn_streamer *streamer, int32_t slot)
{
    trn_mutex_lock(&streamer->mutex);
    trn_cache_unpin(&streamer->cache, slot);
    trn_condition_wake_all(&streamer->cache_changed);
    trn_mutex_unlock(&streamer->mutex);
}

static bool make_scratches(trn_streamer *streamer, terrain_error *error)
{
    while (streamer->spare_scratches < streamer->workers + TRN_WAITING_LOADS) {
        trn_store_scratch *scratch = trn_store_scratch_create(streamer->store, error);
        if (!scratch)
            return false;
        streamer->scratches[streamer->spare_scratches++] = scratch;
    }
    return true;
}

bool trn_streamer_start(trn_streamer *streamer, const trn_host *host, const trn_store *store,
                        const trn_streaming_values *values, terrain_error *error)
{
    trn_rwlock_init(&streamer->querying);
    trn_mutex_init(&streamer->mutex);
    trn_condition_init(&streamer->cache_changed);
    trn_condition_init(&streamer->read_failed);
    trn_demand_init(&streamer->demand);
    streamer->host = host;
    streamer->dispatch = dispatch;
    streamer->store = streamer->loads.store = store;
    streamer->loads.cache = &streamer->cache;
    streamer->loads.demand = &streamer->demand;
    streamer->async = streamer->loads.joins = trn_store_reader(store)->async != NULL;
    streamer->map = trn_store_map(store);
    streamer->top_level = streamer->map->layers[TRN_LAYER_HEIGHTS].levels - 1;
    streamer->workers = trn_clamp(trn_core_count() - 1, MIN_WORKERS, MAX_WORKERS);
    streamer->most_jobs = trn_most(streamer->workers, values->reads_in_flight);
    streamer->work_seconds = values->work_ms / 1000;
    if (!trn_cache_init(&streamer->cache, host, streamer->map, values->ram_mb, error) ||
        !trn_loads_init(&streamer->loads, host, values->reads_in_flight, error) ||
        !make_scratches(streamer, error))
        return false;
    const int32_t top =
        trn_streamer_fetch(streamer, trn_height_key(streamer->top_level, 0, 0), 0, error);
    if (top < 0)
        return false;
    streamer->top = &streamer->cache.tiles[top].ground;
    streamer->jobs = trn_jobs_create(host, streamer->most_jobs, stream_tiles, streamer, error);
    return streamer->jobs != NULL;
}

/* Whether the host, or a thread in one of its hooks, may still touch the streamer. */
static bool is_in_use(const trn_streamer *streamer)
{
    const trn_tile_loads *loads = &streamer->loads;
    const bool may_wait = trn_streamer_may_wait(streamer, NULL);
    for (int32_t i = 0; i < loads->count; i++)
        if (loads->all[i].holds > 0 || (may_wait && loads->all[i].state == TRN_LOAD_READING))
            return true;
    return streamer->dispatching > 0;
}

void trn_streamer_stop(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    streamer->closing = true;
    trn_condition_wake_all(&streamer->read_failed);
    /* A read cannot be cancelled while it is being begun, so this may take several turns. */
    for (trn_cancel_reads(streamer); is_in_use(streamer); trn_cancel_reads(streamer))
        trn_condition_wait_for(&streamer->cache_changed, &streamer->mutex, TRN_SWEEP_SECONDS);
    trn_cancel_reads(streamer);
    trn_mutex_unlock(&streamer->mutex);
    if (streamer->has_retry_timer)
        trn_thread_join(&streamer->retry_timer);
    trn_jobs_destroy(streamer->jobs);
    for (int i = 0; i < streamer->spare_scratches; i++)
        trn_store_scratch_destroy(streamer->scratches[i]);
    trn_loads_free(&streamer->loads, streamer->host);
    trn_cache_free(&streamer->cache, streamer->host);
    trn_condition_destroy(&streamer->read_failed);
    trn_condition_destroy(&streamer->cache_changed);
    trn_mutex_destroy(&streamer->mutex);
    trn_rwlock_destroy(&streamer->querying);
}
