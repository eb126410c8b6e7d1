#include "stream/unwanted_reads.h"

static void mark_wanted(const trn_tile_loads *loads, trn_tile_key key)
{
    trn_load_tile *tile = NULL;
    trn_load *load = trn_load_of(loads, trn_tile_id(key), &tile);
    if (load)
        load->wanted = true;
}

/* A part of the index is small and serves many tiles, and a retry is wanted though on no list. */
static void find_wanted_loads(const trn_streamer *streamer)
{
    const trn_tile_loads *loads = &streamer->loads;
    for (trn_load *load = loads->all; load < loads->all + loads->count; load++)
        load->wanted = load->what.is_index || trn_failed_read_of(&streamer->cache.failures,
                                                                 trn_tile_id(load->tiles[0].key));
    for (const trn_want_list *list = &streamer->demand.requests; list; list = list->next)
        for (int32_t i = 0; i < list->count; i++)
            mark_wanted(loads, list->wanted[i].key);
    for (const trn_tile_waiter *waiter = streamer->waiters; waiter; waiter = waiter->next)
        mark_wanted(loads, waiter->key);
}

void trn_cancel_reads(trn_streamer *streamer)
{
    const trn_tile_loads *loads = &streamer->loads;
    if (!streamer->async || loads->active == 0)
        return;
    if (!streamer->closing) {
        const double now = trn_seconds();
        if (now < streamer->next_sweep)
            return;
        streamer->next_sweep = now + TRN_SWEEP_SECONDS;
        find_wanted_loads(streamer);
    }
    for (trn_load *load = loads->all; load < loads->all + loads->count; load++) {
        const bool unwanted = streamer->closing || (!load->wanted && load->was_unwanted);
        load->was_unwanted = !load->wanted;
        if (!unwanted || load->state != TRN_LOAD_READING || load->holds > 0 || load->cancelled)
            continue;
        load->cancelled = true;
        load->holds++;
        trn_mutex_unlock(&streamer->mutex);
        trn_async_read_cancel(&load->read);
        trn_mutex_lock(&streamer->mutex);
        load->holds--;
        trn_condition_wake_all(&streamer->cache_changed);
    }
}
