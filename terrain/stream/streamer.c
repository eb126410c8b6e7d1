#include "stream/streamer.h"

#include "stream/level_lattice.h"

enum {
    MIN_WORKERS = 2,   /* So that one slow read does not stop the rest. */
    WAITING_LOADS = 2, /* Kept from the workers, for threads that wait. */
    MAX_WORKERS = TRN_MAX_LOADS - WAITING_LOADS
};

static const double LONGEST_SLEEP = 3600;

/* A place in `scratches` and in the cache's `loading`, or -1. */
static int idle_load(const trn_streamer *streamer)
{
    for (int load = 0; load < streamer->workers + WAITING_LOADS; load++)
        if (streamer->cache.loading[load] == 0)
            return load;
    return -1;
}

static void evict(trn_streamer *streamer, int32_t slot)
{
    trn_write_lock(&streamer->querying);
    trn_mutex_lock(&streamer->mutex);
    trn_cache_evict(&streamer->cache, slot);
    trn_demand_unsettle(&streamer->demand);
    trn_condition_wake_all(&streamer->cache_changed);
    trn_mutex_unlock(&streamer->mutex);
    trn_write_unlock(&streamer->querying);
}

/* Under the mutex. */
static bool review_failures(trn_streamer *streamer)
{
    trn_failed_reads *failures = &streamer->cache.failures;
    if ((failures->count == 0 && !failures->overwhelmed) ||
        !trn_review_failed_reads(failures, trn_seconds()))
        return false;
    trn_demand_unsettle(&streamer->demand);
    return true;
}

static void sleep_until_review(trn_streamer *streamer, trn_condition *unless)
{
    const trn_failed_reads *failures = &streamer->cache.failures;
    const bool any = failures->count > 0 || failures->overwhelmed;
    const double seconds = any ? failures->next_review - trn_seconds() : LONGEST_SLEEP;
    trn_condition_wait_for(unless, &streamer->mutex, trn_fclamp(seconds, 0, LONGEST_SLEEP));
}

static void time_retries(void *argument)
{
    trn_streamer *streamer = argument;
    trn_mutex_lock(&streamer->mutex);
    while (!streamer->closing) {
        sleep_until_review(streamer, &streamer->read_failed);
        trn_mutex_unlock(&streamer->mutex);
        trn_streamer_retry(streamer);
        trn_mutex_lock(&streamer->mutex);
    }
    trn_mutex_unlock(&streamer->mutex);
}

static void schedule_retry(trn_streamer *streamer, trn_tile_key key)
{
    trn_note_failed_read(&streamer->cache.failures, key, trn_seconds());
    const bool uses_own_threads = streamer->jobs && !streamer->host->hooks.submit_job;
    if (uses_own_threads && !streamer->has_retry_timer && !streamer->closing)
        streamer->has_retry_timer =
            trn_thread_start(&streamer->retry_timer, time_retries, streamer, NULL);
    trn_condition_wake_all(&streamer->read_failed);
}

static void report_failure(const trn_host *host, trn_tile_key key, const terrain_error *cause)
{
    static const char *const layers[TRN_LAYER_COUNT] = {"height", "colour", "first splat",
                                                        "second splat"};
    trn_log(host, TERRAIN_LOG_WARNING,
            "Coarser data stands in for the %s tile (%d, %d) of level %d until it can be read. %s",
            layers[key.layer], (int)key.x, (int)key.z, (int)key.level, cause->message);
}

/* Entered and left with the mutex, which it lets go of while it reads. */
static bool load_tile(trn_streamer *streamer, int load, trn_tile_key key, int32_t slot,
                      terrain_error *error)
{
    trn_tile_cache *cache = &streamer->cache;
    const uint64_t id = cache->loading[load] = trn_tile_id(key);
    const bool occupied = cache->slots[slot].state == TRN_SLOT_LEAVING;
    const bool is_news = streamer->top && !trn_failed_read_of(&cache->failures, id);
    trn_mutex_unlock(&streamer->mutex);

    if (occupied)
        evict(streamer, slot);
    trn_tile *tile = &cache->tiles[slot];
    terrain_error cause = {0};
    const bool read = trn_store_read(streamer->store, streamer->scratches[load], key, tile, &cause);
    if (read) {
        /* Edits go in under the lock that publishes the tile, so that none falls in between. */
        trn_write_lock(&streamer->querying);
        if (streamer->amend)
            streamer->amend(streamer->amend_user, key, tile);
        trn_mutex_lock(&streamer->mutex);
        trn_cache_publish(cache, slot, key);
        trn_write_unlock(&streamer->querying);
    } else {
        if (is_news)
            report_failure(streamer->host, key, &cause);
        if (error)
            *error = cause;
        trn_mutex_lock(&streamer->mutex);
        trn_cache_give_back(cache, slot);
        schedule_retry(streamer, key);
    }
    cache->loading[load] = 0;
    trn_condition_wake_all(&streamer->cache_changed);
    return read;
}

/* Under the mutex. False if there was nothing to load. */
static bool load_next(trn_streamer *streamer)
{
    const int load = streamer->closing ? -1 : idle_load(streamer);
    trn_tile_key key;
    const int32_t slot =
        load < 0 ? -1 : trn_demand_take_next(&streamer->demand, &streamer->cache, &key);
    if (slot >= 0)
        load_tile(streamer, load, key, slot, NULL);
    return slot >= 0;
}

static void stream_tiles(void *argument)
{
    trn_streamer *streamer = argument;
    trn_mutex_lock(&streamer->mutex);
    while (load_next(streamer))
        continue;
    streamer->busy--;
    const bool tell = !streamer->told_of_budget && trn_demand_is_short_of_ram(&streamer->demand);
    streamer->told_of_budget |= tell;
    trn_mutex_unlock(&streamer->mutex);
    if (tell)
        trn_log(
            streamer->host, TERRAIN_LOG_WARNING,
            "The budget streaming.ram_mb holds %d tiles, and focus points, queries and views "
            "want more, so some ground stays coarse. Make the world with more, or ask for less.",
            (int)streamer->cache.capacity);
}

void trn_streamer_wake(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    review_failures(streamer);
    const int jobs = trn_demand_count_loads(&streamer->demand, &streamer->cache,
                                            streamer->workers - streamer->busy);
    streamer->busy += jobs;
    trn_mutex_unlock(&streamer->mutex);
    for (int i = 0; i < jobs; i++)
        trn_jobs_submit(streamer->jobs);
}

void trn_streamer_retry(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    const bool reviewed = review_failures(streamer);
    trn_mutex_unlock(&streamer->mutex);
    if (reviewed)
        trn_streamer_wake(streamer);
}

int32_t trn_streamer_fetch(trn_streamer *streamer, trn_tile_key key, uint64_t retry_up_to,
                           terrain_error *error)
{
    trn_tile_cache *cache = &streamer->cache;
    const uint64_t id = trn_tile_id(key);
    int32_t slot = -1;
    trn_mutex_lock(&streamer->mutex);
    while (!trn_cache_failed_since(cache, id, retry_up_to)) {
        const int32_t found = trn_tile_index_find(&cache->index, id);
        if (found >= 0 && cache->slots[found].state == TRN_SLOT_READY) {
            slot = found;
            trn_cache_pin(cache, slot);
            break;
        }
        const int load = found < 0 && !trn_cache_is_loading(cache, id) ? idle_load(streamer) : -1;
        const int32_t vacant = load < 0 ? -1 : trn_demand_take_any_slot(&streamer->demand, cache);
        if (vacant < 0)
            trn_condition_wait(&streamer->cache_changed, &streamer->mutex);
        else if (!load_tile(streamer, load, key, vacant, error))
            break;
    }
    trn_mutex_unlock(&streamer->mutex);
    return slot;
}

/* False if the tile has been given up. The host's jobs may not run while this thread waits, so it
 * loads the other tiles meanwhile: tiles that fail together then use up their tries together. */
static bool wait_for_next_try(trn_streamer *streamer, uint64_t id, uint64_t *retry_up_to)
{
    const trn_failed_reads *failures = &streamer->cache.failures;
    trn_mutex_lock(&streamer->mutex);
    const trn_failed_read *failure = NULL;
    for (;;) {
        review_failures(streamer);
        failure = trn_failed_read_of(failures, id);
        if (!failure || failure->due || trn_is_given_up(failure))
            break;
        if (!load_next(streamer))
            sleep_until_review(streamer, &streamer->cache_changed);
    }
    const bool worth_trying = !trn_is_given_up(failure);
    *retry_up_to = failures->serial;
    trn_mutex_unlock(&streamer->mutex);
    return worth_trying;
}

int32_t trn_streamer_await(trn_streamer *streamer, trn_tile_key key)
{
    int32_t slot = -1;
    uint64_t retry_up_to = 0;
    while (slot < 0 && wait_for_next_try(streamer, trn_tile_id(key), &retry_up_to))
        slot = trn_streamer_fetch(streamer, key, retry_up_to, NULL);
    return slot;
}

void trn_streamer_unpin(trn_streamer *streamer, int32_t slot)
{
    trn_mutex_lock(&streamer->mutex);
    trn_cache_unpin(&streamer->cache, slot);
    trn_condition_wake_all(&streamer->cache_changed);
    trn_mutex_unlock(&streamer->mutex);
}

bool trn_streamer_start(trn_streamer *streamer, const trn_host *host, const trn_store *store,
                        int32_t megabytes, terrain_error *error)
{
    trn_rwlock_init(&streamer->querying);
    trn_mutex_init(&streamer->mutex);
    trn_condition_init(&streamer->cache_changed);
    trn_condition_init(&streamer->read_failed);
    trn_demand_init(&streamer->demand);
    streamer->host = host;
    streamer->store = store;
    streamer->map = trn_store_map(store);
    streamer->top_level = streamer->map->layers[TRN_LAYER_HEIGHTS].levels - 1;
    streamer->workers = trn_clamp(trn_core_count() - 1, MIN_WORKERS, MAX_WORKERS);
    if (!trn_cache_init(&streamer->cache, host, streamer->map, megabytes, error))
        return false;
    for (int load = 0; load < streamer->workers + WAITING_LOADS; load++) {
        streamer->scratches[load] = trn_store_scratch_create(store, error);
        if (!streamer->scratches[load])
            return false;
    }
    const int32_t top =
        trn_streamer_fetch(streamer, trn_height_key(streamer->top_level, 0, 0), 0, error);
    if (top < 0)
        return false;
    streamer->top = &streamer->cache.tiles[top].ground;
    streamer->jobs = trn_jobs_create(host, streamer->workers, stream_tiles, streamer, error);
    return streamer->jobs != NULL;
}

void trn_streamer_stop(trn_streamer *streamer)
{
    trn_mutex_lock(&streamer->mutex);
    streamer->closing = true;
    trn_condition_wake_all(&streamer->read_failed);
    trn_mutex_unlock(&streamer->mutex);
    if (streamer->has_retry_timer)
        trn_thread_join(&streamer->retry_timer);
    trn_jobs_destroy(streamer->jobs);
    for (int load = 0; load < TRN_MAX_LOADS && streamer->scratches[load]; load++)
        trn_store_scratch_destroy(streamer->scratches[load]);
    trn_cache_free(&streamer->cache, streamer->host);
    trn_condition_destroy(&streamer->read_failed);
    trn_condition_destroy(&streamer->cache_changed);
    trn_mutex_destroy(&streamer->mutex);
    trn_rwlock_destroy(&streamer->querying);
}
