#include "bake/bake_pass.h"

#include "base/jobs.h"

/* For all workers together. */
static const size_t memory_budget = (size_t)112 << 20;
/* What a codec touches of the memory that it reserves. */
static const size_t codec_bytes = (size_t)1 << 20;

typedef struct trn_pass_state {
    const trn_bake_pass *pass;
    trn_bake_worker *workers;
    int32_t worker_count;
    int64_t task_count;

    trn_mutex mutex;
    trn_condition turned;
    int32_t seats_taken;
    int64_t started, finished, turn;
    bool failed;
    terrain_error error;
} trn_pass_state;

bool trn_report_progress(const trn_baker *baker, double work_done, terrain_error *error)
{
    const double fraction = work_done < baker->work_in_all ? work_done / baker->work_in_all : 1;
    return !baker->desc.progress || baker->desc.progress(baker->desc.progress_user, fraction) ||
           TRN_FAIL(error, TERRAIN_ERROR_CANCELLED, "The bake was cancelled.");
}

static void give_up(trn_pass_state *state, const terrain_error *error)
{
    trn_mutex_lock(&state->mutex);
    if (!state->failed)
        state->error = *error;
    state->failed = true;
    trn_condition_wake_all(&state->turned);
    trn_mutex_unlock(&state->mutex);
}

static bool take_task(trn_bake_worker *worker)
{
    trn_pass_state *state = worker->state;
    trn_mutex_lock(&state->mutex);
    const bool taken = !state->failed && state->started < state->task_count;
    if (taken)
        worker->task = state->started++;
    trn_mutex_unlock(&state->mutex);
    return taken;
}

static void work(trn_bake_worker *worker, bool reports)
{
    trn_pass_state *state = worker->state;
    const trn_bake_pass *pass = state->pass;
    terrain_error error = {0};
    while (take_task(worker)) {
        int32_t x = 0, z = 0;
        trn_numbered_cell(&pass->tasks, worker->task, &x, &z);
        const bool ran = pass->run(worker, x, z, &error);
        trn_mutex_lock(&state->mutex);
        const double share = (double)++state->finished / (double)state->task_count;
        trn_mutex_unlock(&state->mutex);
        const double done = pass->baker->work_done + share * pass->work;
        if (!ran || (reports && !trn_report_progress(pass->baker, done, &error)))
            give_up(state, &error);
    }
}

static void work_as_job(void *argument)
{
    trn_pass_state *state = argument;
    trn_mutex_lock(&state->mutex);
    trn_bake_worker *worker = &state->workers[++state->seats_taken];
    trn_mutex_unlock(&state->mutex);
    work(worker, false);
}

static size_t batch_bytes(const trn_bake_pass *pass)
{
    return (size_t)pass->batch_frames * TRN_MAX_FRAME_BYTES;
}

static bool equip(trn_pass_state *state, terrain_error *error)
{
    const trn_bake_pass *pass = state->pass;
    const trn_host *host = &pass->baker->host;
    for (int32_t i = 0; i < state->worker_count; i++) {
        trn_bake_worker *worker = &state->workers[i];
        *worker = (trn_bake_worker){.pass = pass, .state = state};
        worker->codec = trn_codec_create(host, true, error);
        if (!worker->codec)
            return false;
        worker->scratch =
            trn_allocate(host, 1, pass->scratch_bytes + batch_bytes(pass), false, error);
        if (!worker->scratch)
            return false;
        worker->batch.bytes = (uint8_t *)worker->scratch + pass->scratch_bytes;
    }
    return true;
}

static bool run_workers(trn_pass_state *state, terrain_error *error)
{
    trn_jobs *jobs = NULL;
    if (state->worker_count > 1) {
        jobs = trn_jobs_create(&state->pass->baker->host, state->worker_count - 1, work_as_job,
                               state, error);
        if (!jobs)
            return false;
    }
    for (int32_t i = 1; i < state->worker_count; i++)
        trn_jobs_submit(jobs);
    work(&state->workers[0], true);
    trn_jobs_destroy(jobs);
    if (state->failed && error)
        *error = state->error;
    return !state->failed;
}

bool trn_run_bake_pass(const trn_bake_pass *pass, terrain_error *error)
{
    const trn_host *host = &pass->baker->host;
    const size_t each = pass->scratch_bytes + batch_bytes(pass) + codec_bytes;
    trn_pass_state state = {.pass = pass, .task_count = pass->tasks.count};
    state.worker_count = 1;
    while (state.worker_count < pass->baker->workers && state.worker_count < state.task_count &&
           (size_t)(state.worker_count + 1) * each <= memory_budget)
        state.worker_count++;
    state.workers = TRN_NEW(host, trn_bake_worker, (size_t)state.worker_count, error);
    if (!state.workers)
        return false;
    trn_mutex_init(&state.mutex);
    trn_condition_init(&state.turned);
    const bool done = equip(&state, error) && run_workers(&state, error);
    trn_condition_destroy(&state.turned);
    trn_mutex_destroy(&state.mutex);
    for (int32_t i = 0; i < state.worker_count; i++) {
        trn_free(host, state.workers[i].codec);
        trn_free(host, state.workers[i].scratch);
    }
    trn_free(host, state.workers);
    pass->baker->work_done += pass->work;
    return done;
}

bool trn_begin_turn(trn_bake_worker *worker)
{
    trn_pass_state *state = worker->state;
    trn_mutex_lock(&state->mutex);
    while (state->turn != worker->task && !state->failed)
        trn_condition_wait(&state->turned, &state->mutex);
    const bool failed = state->failed;
    trn_mutex_unlock(&state->mutex);
    return !failed;
}

void trn_end_turn(trn_bake_worker *worker)
{
    trn_pass_state *state = worker->state;
    trn_mutex_lock(&state->mutex);
    state->turn++;
    trn_condition_wake_all(&state->turned);
    trn_mutex_unlock(&state->mutex);
}
