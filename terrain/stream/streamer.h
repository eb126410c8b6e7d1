/* Brings tiles from the store into the cache, on workers or on a thread that will wait. */
#ifndef TRN_STREAM_STREAMER_H
#define TRN_STREAM_STREAMER_H

#include "settings/values.h"
#include "stream/streamer_state.h"

/* Starts a zeroed streamer, and loads the top tile of the heights. Always stop it. */
bool trn_streamer_start(trn_streamer *streamer, const trn_host *host, const trn_store *store,
                        const trn_streaming_values *values, terrain_error *error);
void trn_streamer_stop(trn_streamer *streamer);

/* Sets workers going if any tile is to be loaded. Hold neither lock. */
void trn_streamer_wake(trn_streamer *streamer);
/* The same, only for what the passing of time has brought, such as a failed tile's next try. A host
 * with its own jobs or with no threads gets no timer from us, so every call with which it may wait
 * for tiles makes this one. */
void trn_streamer_retry(trn_streamer *streamer);

/* Fails if the hooks forbid waiting for this map. Then do not fetch or await. */
bool trn_streamer_may_wait(const trn_streamer *streamer, terrain_error *error);
/* Gives the tile's slot, pinned, or -1 if it cannot be read. A tile whose failure has a serial of
 * at most `retry_up_to` is tried again. `error` gets the latest failure of any tile.
 * Hold neither lock. */
int32_t trn_streamer_fetch(trn_streamer *streamer, trn_tile_key key, uint64_t retry_up_to,
                           terrain_error *error);
/* The same, but sits out a failing tile's first tries. */
int32_t trn_streamer_await(trn_streamer *streamer, trn_tile_key key);
void trn_streamer_unpin(trn_streamer *streamer, int32_t slot);

#endif
