/* Cancelling reads that finish later. */
#ifndef TRN_STREAM_UNWANTED_READS_H
#define TRN_STREAM_UNWANTED_READS_H

#include "stream/streamer_state.h"

/* A read is cancelled when two sweeps running have found it unwanted. Cancelling may cost a
 * connection, so one that is about to finish anyway is left alone. */
#define TRN_SWEEP_SECONDS 0.1

/* Cancels the reads that nobody has wanted for a while, or if the streamer is closing, all.
 * Entered and left with the mutex. */
void trn_cancel_reads(trn_streamer *streamer);

#endif
