/* Waiting for one tile. The host's jobs may not run meanwhile, so a thread that waits can do every
 * step itself. */
#include "stream/load_steps.h"
#include "stream/streamer.h"
#include "stream/unwanted_reads.h"

/* Work for others that cannot hold this thread up. */
static bool help_briefly(trn_streamer *streamer)
{
    return (streamer->async && trn_read_next_load(streamer)) || trn_decode_next_tile(streamer);
}

static bool bring_nearer(trn_streamer *streamer, trn_tile_key key)
{
    trn_load_tile *tile = NULL;
    trn_load *load = trn_load_of(&streamer->loads, trn_tile_id(key), &tile);
    if (load)
        return trn_decode_tile(streamer, load, tile);
    load = trn_plan_load_of(&streamer->loads, key);
    if (load)
        trn_read_load(streamer, load);
    return load != NULL;
}

static void stop_waiting(trn_streamer *streamer, const trn_tile_waiter *waiter)
{
    trn_tile_waiter **link = &streamer->waiters;
    while (*link != waiter)
        link = &(*link)->next;
    *link = waiter->next;
}

/* With a timeout, since reads that are no longer wanted may have to be cancelled to make room. */
static void sleep_until_change(trn_streamer *streamer)
{
    trn_condition_wait_for(&streamer->cache_changed, &streamer->mutex, TRN_SWEEP_SECONDS);
    trn_cancel_reads(streamer);
}

int32_t trn_streamer_fetch(trn_streamer *streamer, trn_tile_key key, uint64_t retry_up_to,
                           terrain_error *error)
{
    trn_tile_cache *cache = &streamer->cache;
    const uint64_t id = trn_tile_id(key);
    int32_t slot = -1;
    trn_mutex_lock(&streamer->mutex);
    trn_tile_waiter waiter = {.next = streamer->waiters, .key = key};
    streamer->waiters = &waiter;
    while (!trn_cache_failed_since(cache, id, retry_up_to)) {
        const int32_t found = trn_tile_index_find(&cache->index, id);
        if (found >= 0 && cache->slots[found].state == TRN_SLOT_READY) {
            slot = found;
            trn_cache_pin(cache, slot);
            break;
        }
        if ((found >= 0 || !bring_nearer(streamer, key)) && !help_briefly(streamer))
            sleep_until_change(streamer);
        if (streamer->must_dispatch)
            streamer->dispatch(streamer);
    }
    stop_waiting(streamer, &waiter);
    if (slot < 0 && error)
        *error = streamer->last_failure;
    trn_mutex_unlock(&streamer->mutex);
    return slot;
}

/* False if the tile has been given up. It loads the other tiles meanwhile: tiles that fail together
 * then use up their tries together. */
static bool wait_for_next_try(trn_streamer *streamer, uint64_t id, uint64_t *retry_up_to)
{
    const trn_failed_reads *failures = &streamer->cache.failures;
    trn_mutex_lock(&streamer->mutex);
    const trn_failed_read *failure = NULL;
    for (;;) {
        trn_review_failures(streamer);
        failure = trn_failed_read_of(failures, id);
        if (!failure || failure->due || trn_is_given_up(failure))
            break;
        if (!trn_decode_next_tile(streamer) && !trn_read_next_load(streamer))
            trn_sleep_until_review(streamer, &streamer->cache_changed);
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

bool trn_streamer_may_wait(const trn_streamer *streamer, terrain_error *error)
{
    return !(streamer->async && streamer->host->hooks.never_wait) ||
           trn_fail_would_wait(error, trn_store_reader(streamer->store)->path);
}
