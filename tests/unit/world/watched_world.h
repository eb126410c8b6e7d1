/* A world over a callback that records which tiles it is asked for, and can stall or fail, with
 * jobs that run when the test says. */
#ifndef TESTS_UNIT_WORLD_WATCHED_WORLD_H
#define TESTS_UNIT_WORLD_WATCHED_WORLD_H

#include "base/thread.h"
#include "unit/world/test_worlds.h"

enum {
    WATCHED_READS = 4096,
    WATCHED_JOBS = 64
};

typedef enum job_style {
    OWN_THREADS,
    DEFERRED_JOBS,
    INLINE_JOBS,
    THREAD_A_JOB
} job_style;

typedef struct watched {
    terrain_world *world;
    test_faults faults;

    _Atomic bool stalled;
    _Atomic int waiting;     /* Reads that are stalled. */
    _Atomic uint64_t broken; /* The id of a tile that fails. */
    _Atomic bool offline;    /* Every read fails. */
    _Atomic int read_count;  /* Not counting the top tile. */
    trn_tile_key reads[WATCHED_READS];

    job_style style;
    trn_thread jobs[WATCHED_JOBS];
    int job_count;
} watched;

/* Of `side` samples a side, a metre apart. Free it with watched_destroy, which checks for leaks. */
watched *watched_create(int32_t side, const char *settings, job_style style);
void watched_destroy(watched *self);
/* Runs deferred jobs, or joins their threads. */
void run_jobs(watched *self);

float watched_height(int32_t column, int32_t row);

/* Lists tiles (first, row) to (first + count - 1, row) of level 0, their need falling from `need`
 * to half of it. */
void want_row(trn_stream *stream, int32_t row, int32_t first, int32_t count, float need);
trn_stream *open_stream(const watched *self);

#endif
