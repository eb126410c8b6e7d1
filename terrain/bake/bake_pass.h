/* Runs the tasks of one pass of a bake on every worker, the calling thread among them. */
#ifndef TRN_BAKE_BAKE_PASS_H
#define TRN_BAKE_BAKE_PASS_H

#include "bake/bake_state.h"

typedef struct trn_bake_pass trn_bake_pass;

enum {
    TRN_MAX_BATCH = 21 /* Tiles of one task. */
};

typedef struct trn_bake_worker {
    const trn_bake_pass *pass;
    struct trn_pass_state *state;
    trn_codec *codec;
    void *scratch; /* Not zeroed. */
    int64_t task;
    /* Frames that wait to be written. */
    trn_packer batch;
    trn_link_address addresses[TRN_MAX_BATCH];
    uint32_t lengths[TRN_MAX_BATCH];
    int32_t frame_count;
} trn_bake_worker;

/* The first member of a struct that holds whatever else the tasks need. */
struct trn_bake_pass {
    trn_baker *baker;
    /* Tasks are cells of a grid, and start in order, row by row. */
    bool (*run)(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error);
    trn_cell_set tasks;
    size_t scratch_bytes;
    int32_t batch_frames; /* The room that `batch` needs. */
    double work;          /* For progress. */
};

/* Stops at the first failure. Fewer workers take part if their scratch would be too large. */
bool trn_run_bake_pass(const trn_bake_pass *pass, terrain_error *error);
/* False, with the error set, if the caller cancels. */
bool trn_report_progress(const trn_baker *baker, double work_done, terrain_error *error);

/* Between these, tasks run one at a time and in order. If one task of a pass takes a turn, all
 * must. False if another task has failed, whose error stands. */
bool trn_begin_turn(trn_bake_worker *worker);
void trn_end_turn(trn_bake_worker *worker);

#endif
