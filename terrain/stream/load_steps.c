#include "stream/load_steps.h"

#include "base/numbers.h"

/* Blocking storage counts as slow from a score of SLOW_SCORE. One read that was merely held up by
 * the scheduler does not get there, and one that stalls does. */
enum {
    SLOW_READ_SCORE = 2,
    SLOW_SCORE = 4,
    MOST_SCORE = 32
};
static const double SLOW_READ_SECONDS = 0.001, STALLED_READ_SECONDS = 0.02;
static const double LONGEST_SLEEP = 3600;

static void score_read(trn_streamer *streamer, double seconds)
{
    const int change = seconds > STALLED_READ_SECONDS ? SLOW_SCORE
                       : seconds > SLOW_READ_SECONDS  ? SLOW_READ_SCORE
                                                      : -1;
    streamer->slowness = trn_clamp(streamer->slowness + change, 0, MOST_SCORE);
    streamer->loads.joins = streamer->slowness >= SLOW_SCORE;
}

void trn_watch_blocking_reads(trn_streamer *streamer)
{
    const trn_tile_loads *loads = &streamer->loads;
    if (loads->joins || loads->active == 0)
        return;
    const double now = trn_seconds();
    for (const trn_load *load = loads->all; load < loads->all + loads->count; load++)
        if (load->state == TRN_LOAD_READING && load->bytes &&
            now - load->began_at > STALLED_READ_SECONDS)
            score_read(streamer, now - load->began_at);
}

static void evict_for(trn_streamer *streamer, const trn_load *load)
{
    trn_tile_cache *cache = &streamer->cache;
    int32_t leaving[TRN_MAX_LOAD_TILES], count = 0;
    for (const trn_load_tile *tile = load->tiles; tile < load->tiles + load->count; tile++)
        if (tile->slot >= 0 && cache->slots[tile->slot].state == TRN_SLOT_LEAVING)
            leaving[count++] = tile->slot;
    if (count == 0)
        return;
    trn_mutex_unlock(&streamer->mutex);
    trn_write_lock(&streamer->querying);
    trn_mutex_lock(&streamer->mutex);
    for (int32_t i = 0; i < count; i++)
        trn_cache_evict(cache, leaving[i]);
    trn_demand_unsettle(&streamer->demand);
    trn_condition_wake_all(&streamer->cache_changed);
    trn_write_unlock(&streamer->querying);
}

static void arrive(trn_streamer *streamer, trn_load *load)
{
    if (load->read.result == TERRAIN_READ_CHANGED && !streamer->file_changed) {
        streamer->file_changed = true;
        streamer->change = load->read.error;
    }
    load->state = TRN_LOAD_ARRIVED;
    streamer->arrivals += load->count;
    trn_condition_wake_all(&streamer->cache_changed);
}

static void finish_async_read(void *user)
{
    trn_load *load = user;
    trn_streamer *streamer = load->streamer;
    trn_mutex_lock(&streamer->mutex);
    arrive(streamer, load);
    streamer->dispatch(streamer);
    trn_mutex_unlock(&streamer->mutex);
}

static void begin_async_read(trn_streamer *streamer, trn_load *load)
{
    const trn_extent extent = load->what.link.extent;
    load->streamer = streamer;
    load->read.request =
        (terrain_read){.offset = extent.offset, .count = extent.length, .bytes = load->buffer};
    load->read.finished = finish_async_read;
    load->read.user = load;
    trn_mutex_unlock(&streamer->mutex);
    trn_reader_begin_read(trn_store_reader(streamer->store), &load->read);
    trn_mutex_lock(&streamer->mutex);
}

static void read_blocking(trn_streamer *streamer, trn_load *load)
{
    /* This thread is lost to the other loads for a while. */
    if (streamer->loads.joins)
        streamer->dispatch(streamer);
    const double start = load->began_at = trn_seconds();
    trn_mutex_unlock(&streamer->mutex);
    const bool read =
        trn_store_read_bytes(streamer->store, load->what, load->buffer, &load->read.error);
    const double seconds = trn_seconds() - start;
    trn_mutex_lock(&streamer->mutex);
    load->read.result = read ? TERRAIN_READ_DONE : TERRAIN_READ_FAILED;
    score_read(streamer, seconds);
    arrive(streamer, load);
}

void trn_read_load(trn_streamer *streamer, trn_load *load)
{
    const trn_extent extent = load->what.link.extent;
    const bool must_read = load->count > 1 || trn_store_must_read(streamer->store, load->what);
    load->bytes = NULL;
    load->holds++;
    evict_for(streamer, load);
    load->read.result = TERRAIN_READ_DONE;
    if (must_read)
        load->bytes =
            trn_reader_recall(trn_store_reader(streamer->store), extent.offset, extent.length);
    if (!must_read || load->bytes) {
        arrive(streamer, load);
    } else if (streamer->file_changed) {
        load->read.result = TERRAIN_READ_CHANGED;
        load->read.error = streamer->change;
        arrive(streamer, load);
    } else {
        load->bytes = load->buffer;
        load->began_at = trn_seconds();
        (streamer->async ? begin_async_read : read_blocking)(streamer, load);
    }
    load->holds--;
    trn_condition_wake_all(&streamer->cache_changed);
}

bool trn_read_next_load(trn_streamer *streamer)
{
    trn_load *load = streamer->closing ? NULL : trn_plan_next_load(&streamer->loads);
    if (load)
        trn_read_load(streamer, load);
    return load != NULL;
}

static void report_failure(const trn_host *host, trn_tile_key key, const terrain_error *cause)
{
    static const char *const layers[TRN_LAYER_COUNT] = {"height", "colour", "first splat",
                                                        "second splat"};
    trn_log(host, TERRAIN_LOG_WARNING,
            "Coarser data stands in for the %s tile (%d, %d) of level %d until it can be read. %s",
            layers[key.layer], (int)key.x, (int)key.z, (int)key.level, cause->message);
}

static void note_failure(trn_streamer *streamer, const trn_load *load, trn_tile_key key,
                         const terrain_error *cause)
{
    trn_failed_reads *failures = &streamer->cache.failures;
    const uint64_t id = trn_tile_id(key);
    if (trn_tile_index_find(&streamer->cache.index, id) >= 0)
        return;
    const terrain_read_result result = load->read.result;
    const double now = trn_seconds();
    trn_note_failed_read(failures, key, now);
    if (result == TERRAIN_READ_REFUSED || result == TERRAIN_READ_CHANGED)
        trn_give_up_at_once(failures, id, now);
    streamer->last_failure = *cause;
    streamer->must_dispatch = true;
    trn_condition_wake_all(&streamer->read_failed);
}

/* Or else each tile under it would sit out a failing read of its own, one after another. */
static void fail_tiles_under_index(trn_streamer *streamer, const trn_load *load,
                                   const terrain_error *cause)
{
    trn_tile_loads *loads = &streamer->loads;
    const int32_t count = trn_demand_list_candidates(&streamer->demand, &streamer->cache,
                                                     TRN_CANDIDATES_A_KIND, loads->candidates);
    for (int32_t i = 0; i < count; i++)
        if (trn_waits_for_index(loads, loads->candidates[i].wanted.key, load))
            note_failure(streamer, load, loads->candidates[i].wanted.key, cause);
    for (const trn_tile_waiter *waiter = streamer->waiters; waiter; waiter = waiter->next)
        if (trn_waits_for_index(loads, waiter->key, load))
            note_failure(streamer, load, waiter->key, cause);
}

/* Hold no lock. */
static bool unpack(const trn_streamer *streamer, const trn_load *load, const trn_load_tile *tile,
                   trn_store_scratch *scratch, terrain_error *cause)
{
    if (load->read.result != TERRAIN_READ_DONE) {
        *cause = load->read.error;
        return false;
    }
    if (load->what.is_index)
        return trn_store_keep_index(streamer->store, scratch, tile->key, load->what, load->bytes,
                                    cause);
    const uint64_t skipped = tile->link.extent.offset - load->what.link.extent.offset;
    return trn_store_decode(streamer->store, scratch, tile->key, tile->link,
                            load->bytes ? load->bytes + skipped : NULL,
                            &streamer->cache.tiles[tile->slot], cause);
}

/* Takes the mutex. Edits go in under the lock that publishes the tile, so none falls in between. */
static void publish(trn_streamer *streamer, const trn_load_tile *tile)
{
    trn_write_lock(&streamer->querying);
    if (streamer->amend)
        streamer->amend(streamer->amend_user, tile->key, &streamer->cache.tiles[tile->slot]);
    trn_mutex_lock(&streamer->mutex);
    trn_cache_publish(&streamer->cache, tile->slot, tile->key);
    trn_write_unlock(&streamer->querying);
}

bool trn_decode_tile(trn_streamer *streamer, trn_load *load, trn_load_tile *tile)
{
    if (load->state != TRN_LOAD_ARRIVED || tile->taken || streamer->spare_scratches == 0)
        return false;
    trn_store_scratch *scratch = streamer->scratches[--streamer->spare_scratches];
    tile->taken = true;
    load->untaken--;
    streamer->arrivals--;
    const bool dropped = load->cancelled && load->read.result != TERRAIN_READ_DONE;
    /* The fault may lie with a neighbour, or in a gap that an offline cache lacks. */
    const bool suspect = !dropped && load->read.result != TERRAIN_READ_DONE && load->count > 1;
    const trn_failed_read *earlier =
        trn_failed_read_of(&streamer->cache.failures, trn_tile_id(tile->key));
    const bool is_news = streamer->top && !dropped && !suspect && !(earlier && earlier->tries > 0);
    trn_mutex_unlock(&streamer->mutex);

    terrain_error cause = {0};
    const bool unpacked = unpack(streamer, load, tile, scratch, &cause);
    if (!unpacked && is_news)
        report_failure(streamer->host, tile->key, &cause);
    if (unpacked && tile->slot >= 0)
        publish(streamer, tile);
    else
        trn_mutex_lock(&streamer->mutex);

    if (!unpacked && tile->slot >= 0)
        trn_cache_give_back(&streamer->cache, tile->slot);
    if (suspect)
        trn_note_suspect(&streamer->cache.failures, tile->key);
    if (dropped || suspect)
        trn_demand_unsettle(&streamer->demand);
    else if (!unpacked && tile->slot >= 0)
        note_failure(streamer, load, tile->key, &cause);
    else if (!unpacked)
        fail_tiles_under_index(streamer, load, &cause);
    streamer->scratches[streamer->spare_scratches++] = scratch;
    streamer->must_dispatch |= unpacked && tile->slot < 0;
    trn_end_load_tile(&streamer->loads, load, tile);
    trn_condition_wake_all(&streamer->cache_changed);
    return true;
}

bool trn_decode_next_tile(trn_streamer *streamer)
{
    const trn_tile_loads *loads = &streamer->loads;
    if (streamer->arrivals == 0 || streamer->closing)
        return false;
    trn_load *best = NULL;
    for (trn_load *load = loads->all; load < loads->all + loads->count; load++)
        if (load->state == TRN_LOAD_ARRIVED && load->untaken > 0 &&
            (!best || load->need > best->need))
            best = load;
    for (int32_t i = 0; best && i < best->count; i++)
        if (!best->tiles[i].taken)
            return trn_decode_tile(streamer, best, &best->tiles[i]);
    return false;
}

bool trn_review_failures(trn_streamer *streamer)
{
    trn_failed_reads *failures = &streamer->cache.failures;
    if ((failures->count == 0 && !failures->overwhelmed) ||
        !trn_review_failed_reads(failures, trn_seconds()))
        return false;
    trn_demand_unsettle(&streamer->demand);
    return true;
}

void trn_sleep_until_review(trn_streamer *streamer, trn_condition *unless)
{
    const trn_failed_reads *failures = &streamer->cache.failures;
    const bool any = failures->count > 0 || failures->overwhelmed;
    const double seconds = any ? failures->next_review - trn_seconds() : LONGEST_SLEEP;
    trn_condition_wait_for(unless, &streamer->mutex, trn_fclamp(seconds, 0, LONGEST_SLEEP));
}
