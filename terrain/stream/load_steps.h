/* The work of streaming, in steps that any thread may take: a worker, a thread that waits, or the
 * host's own where there are no others. All are entered and left with the streamer's mutex, and let
 * go of it while they work. */
#ifndef TRN_STREAM_LOAD_STEPS_H
#define TRN_STREAM_LOAD_STEPS_H

#include "stream/streamer_state.h"

/* Begins the read of a load that has been planned. A read that blocks is finished here too. */
void trn_read_load(trn_streamer *streamer, trn_load *load);
/* Plans and reads the most needed load. False if there is none. */
bool trn_read_next_load(trn_streamer *streamer);

/* Decodes and publishes a tile, or notes that it has failed. False if it has not arrived, another
 * thread has taken it, or there is no decoder to spare. */
bool trn_decode_tile(trn_streamer *streamer, trn_load *load, trn_load_tile *tile);
/* The same for the most needed tile that has arrived. */
bool trn_decode_next_tile(trn_streamer *streamer);

/* Notices a blocking read that has stalled. */
void trn_watch_blocking_reads(trn_streamer *streamer);

/* False if it is too early for any failed tile to be tried again. */
bool trn_review_failures(trn_streamer *streamer);
void trn_sleep_until_review(trn_streamer *streamer, trn_condition *unless);

#endif
