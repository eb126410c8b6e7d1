/* The tiles that could not be read, and when each is tried again. Storage that fails for a moment
 * must cost only a moment, and a tile that is damaged for good must hang nobody: so tries never
 * stop, but come ever more slowly, and after the first few nobody waits for them. */
#ifndef TRN_STREAM_FAILED_READS_H
#define TRN_STREAM_FAILED_READS_H

#include <stdatomic.h>

#include "stream/tile_index.h"
#include "tiles/tile.h"

typedef struct trn_failed_read {
    trn_tile_key key;
    uint64_t serial; /* The count of all failed reads, just after this tile's latest. */
    double retry_at; /* By trn_seconds. */
    int32_t tries;
    bool due; /* A review has found that its time has come. */
} trn_failed_read;

typedef struct trn_failed_reads {
    trn_tile_index index;
    trn_failed_read *tiles;
    int32_t count, capacity;
    int32_t next_to_forget, next_to_review; /* Both go round `tiles`. */
    uint64_t serial;
    double next_review;
    bool storage_is_back; /* A tile has recovered since the last review. */
    bool overwhelmed;     /* Reads fail faster than they can be remembered: rest until a review. */
    _Atomic uint32_t forgotten; /* Counts the tiles that have left. It may be read with no lock. */
} trn_failed_reads;

bool trn_failed_reads_init(trn_failed_reads *failures, const trn_host *host, int32_t capacity,
                           terrain_error *error);
void trn_failed_reads_free(trn_failed_reads *failures, const trn_host *host);

/* NULL if the tile has not failed. */
trn_failed_read *trn_failed_read_of(const trn_failed_reads *failures, uint64_t id);
/* Whether its first tries are over. False for NULL. */
bool trn_is_given_up(const trn_failed_read *failure);
/* Has a tile that was given up tried at once, and waited for until then. */
void trn_give_another_chance(trn_failed_read *failure);

void trn_note_failed_read(trn_failed_reads *failures, trn_tile_key key, double now);
/* For a tile whose read failed together with others. It is due at once, and has not failed yet. */
void trn_note_suspect(trn_failed_reads *failures, trn_tile_key key);
/* The tiles that have failed by themselves. */
int32_t trn_count_failed_reads(const trn_failed_reads *failures);
/* For a tile that has just failed in a way that will not pass soon. */
void trn_give_up_at_once(trn_failed_reads *failures, uint64_t id, double now);
void trn_note_good_read(trn_failed_reads *failures, uint64_t id);
void trn_forget_failed_read(trn_failed_reads *failures, uint64_t id);

/* Marks the tiles whose time has come as due. False if it is too early for any. */
bool trn_review_failed_reads(trn_failed_reads *failures, double now);

#endif
