#include "tiles/pass.h"

#include "base/jobs.h"
#include "tiles/tile_codec.h"

/* For all workers together. */
static const size_t memory_budget = (size_t)112 << 20;
/* What a codec touches of the memory that it reserves. */
static const size_t codec_bytes = (size_t)1 << 20;

typedef struct trn_crew {
    const trn_pass *pass;
    trn_worker *workers;
    int32_t worker_count;
    int64_t task_count;

    trn_mutex mutex;
    trn_condition turned;
    int32_t seats_taken;
    int64_t started, finished, turn;
    bool failed;
    terrain_error error;
} trn_crew;

bool trn_report_progress(const trn_baker *baker, double work_done, terrain_error *error)
{
    const double fraction = work_done < baker->work_in_all ? work_done / baker->work_in_all : 1;
    return !baker->desc.progress || baker->desc.progress(baker->desc.progress_user, fraction) ||
           TRN_FAIL(error, TERRAIN_ERROR_CANCELLED, "The bake was cancelled.");
}

static void give_up(trn_crew *crew, const terrain_error *error)
{
    trn_mutex_lock(&crew->mutex);
    if (!crew->failed)
        crew->error = *error;
    crew->failed = true;
    trn_condition_wake_all(&crew->turned);
    trn_mutex_unlock(&crew->mutex);
}

static bool take_task(trn_worker *worker)
{
    trn_crew *crew = worker->crew;
    trn_mutex_lock(&crew->mutex);
    const bool taken = !crew->failed && crew->started < crew->task_count;
    if (taken)
        worker->task = crew->started++;
    trn_mutex_unlock(&crew->mutex);
    return taken;
}

static void work(trn_worker *worker, bool reports)
{
    trn_crew *crew = worker->crew;
    const trn_pass *pass = crew->pass;
    terrain_error error = {0};
    while (take_task(worker)) {
        const bool ran = pass->run(worker, (int32_t)(worker->task % pass->across),
                                   (int32_t)(worker->task / pass->across), &error);
        trn_mutex_lock(&crew->mutex);
        const double share = (double)++crew->finished / (double)crew->task_count;
        trn_mutex_unlock(&crew->mutex);
        const double done = pass->baker->work_done + share * pass->work;
        if (!ran || (reports && !trn_report_progress(pass->baker, done, &error)))
            give_up(crew, &error);
    }
}

static void work_as_job(void *argument)
{
    trn_crew *crew = argument;
    trn_mutex_lock(&crew->mutex);
    trn_worker *worker = &crew->workers[++crew->seats_taken];
    trn_mutex_unlock(&crew->mutex);
    work(worker, false);
}

static size_t batch_bytes(const trn_pass *pass)
{
    return (size_t)pass->batch_frames * TRN_MAX_FRAME_BYTES;
}

static bool equip(trn_crew *crew, terrain_error *error)
{
    const trn_pass *pass = crew->pass;
    const trn_host *host = &pass->baker->host;
    for (int32_t i = 0; i < crew->worker_count; i++) {
        trn_worker *worker = &crew->workers[i];
        *worker = (trn_worker){.pass = pass, .crew = crew};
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

static bool run_crew(trn_crew *crew, terrain_error *error)
{
    trn_jobs *jobs = NULL;
    if (crew->worker_count > 1) {
        jobs = trn_jobs_create(&crew->pass->baker->host, crew->worker_count - 1, work_as_job, crew,
                               error);
        if (!jobs)
            return false;
    }
    for (int32_t i = 1; i < crew->worker_count; i++)
        trn_jobs_submit(jobs);
    work(&crew->workers[0], true);
    trn_jobs_destroy(jobs);
    if (crew->failed && error)
        *error = crew->error;
    return !crew->failed;
}

bool trn_run_pass(const trn_pass *pass, terrain_error *error)
{
    const trn_host *host = &pass->baker->host;
    const size_t each = pass->scratch_bytes + batch_bytes(pass) + codec_bytes;
    trn_crew crew = {.pass = pass, .task_count = (int64_t)pass->across * pass->down};
    crew.worker_count = 1;
    while (crew.worker_count < pass->baker->workers && crew.worker_count < crew.task_count &&
           (size_t)(crew.worker_count + 1) * each <= memory_budget)
        crew.worker_count++;
    crew.workers = TRN_NEW(host, trn_worker, (size_t)crew.worker_count, error);
    if (!crew.workers)
        return false;
    trn_mutex_init(&crew.mutex);
    trn_condition_init(&crew.turned);
    const bool done = equip(&crew, error) && run_crew(&crew, error);
    trn_condition_destroy(&crew.turned);
    trn_mutex_destroy(&crew.mutex);
    for (int32_t i = 0; i < crew.worker_count; i++) {
        trn_free(host, crew.workers[i].codec);
        trn_free(host, crew.workers[i].scratch);
    }
    trn_free(host, crew.workers);
    pass->baker->work_done += pass->work;
    return done;
}

bool trn_begin_turn(trn_worker *worker)
{
    trn_crew *crew = worker->crew;
    trn_mutex_lock(&crew->mutex);
    while (crew->turn != worker->task && !crew->failed)
        trn_condition_wait(&crew->turned, &crew->mutex);
    const bool failed = crew->failed;
    trn_mutex_unlock(&crew->mutex);
    return !failed;
}

void trn_end_turn(trn_worker *worker)
{
    trn_crew *crew = worker->crew;
    trn_mutex_lock(&crew->mutex);
    crew->turn++;
    trn_condition_wake_all(&crew->turned);
    trn_mutex_unlock(&crew->mutex);
}

bool trn_add_tile(trn_worker *worker, trn_tile_key key, const trn_tile *tile, terrain_error *error)
{
    trn_packer content = {.bytes = worker->codec->content};
    trn_pack_tile(&content, &worker->codec->work, key, tile);
    const size_t start = worker->batch.used;
    if (!trn_pack_frame(worker->codec, &content, TRN_FOR_GOOD, &worker->batch, error))
        return false;
    worker->keys[worker->tile_count] = key;
    worker->lengths[worker->tile_count++] = (uint32_t)(worker->batch.used - start);
    return true;
}

bool trn_write_tiles(trn_worker *worker, terrain_error *error)
{
    const trn_baker *baker = worker->pass->baker;
    if (!trn_begin_turn(worker))
        return false;
    uint64_t offset = trn_blob_reserve(baker->output, worker->batch.used);
    trn_end_turn(worker);
    bool written =
        trn_blob_write(baker->output, offset, worker->batch.bytes, worker->batch.used, error);
    for (int32_t i = 0; written && i < worker->tile_count; offset += worker->lengths[i++]) {
        uint8_t bytes[TRN_EXTENT_BYTES];
        trn_packer entry = {.bytes = bytes};
        trn_pack_extent(&entry, (trn_extent){offset, worker->lengths[i]});
        written = trn_blob_write(baker->output, trn_index_place(&baker->map, worker->keys[i]),
                                 bytes, sizeof bytes, error);
    }
    worker->batch.used = 0;
    worker->tile_count = 0;
    return written;
}
