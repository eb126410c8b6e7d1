#include "base/jobs.h"

#include <math.h>

struct trn_jobs {
    trn_host host;
    trn_job_fn run;
    void *argument;
    trn_mutex mutex;
    trn_condition submitted, finished;
    int queued, unfinished;
    bool closing;
    trn_thread *threads;
    int thread_count, width;
    bool manual;
};

static void run_once(void *argument)
{
    trn_jobs *jobs = argument;
    jobs->run(jobs->argument);
    trn_mutex_lock(&jobs->mutex);
    if (--jobs->unfinished == 0)
        trn_condition_wake_all(&jobs->finished);
    trn_mutex_unlock(&jobs->mutex);
}

static bool take_job(trn_jobs *jobs)
{
    trn_mutex_lock(&jobs->mutex);
    while (jobs->queued == 0 && !jobs->closing)
        trn_condition_wait(&jobs->submitted, &jobs->mutex);
    const bool taken = jobs->queued > 0;
    if (taken)
        jobs->queued--;
    trn_mutex_unlock(&jobs->mutex);
    return taken;
}

static void serve(void *argument)
{
    while (take_job(argument))
        run_once(argument);
}

/* If it fails, the threads that there are do the work. */
static void add_thread(trn_jobs *jobs)
{
    if (jobs->thread_count < jobs->width)
        jobs->thread_count +=
            trn_thread_start(&jobs->threads[jobs->thread_count], serve, jobs, NULL);
}

trn_jobs *trn_jobs_create(const trn_host *host, int width, trn_job_fn run, void *argument,
                          terrain_error *error)
{
    trn_jobs *jobs = TRN_NEW(host, trn_jobs, 1, error);
    if (!jobs)
        return NULL;
    jobs->host = *host;
    jobs->run = run;
    jobs->argument = argument;
    trn_mutex_init(&jobs->mutex);
    trn_condition_init(&jobs->submitted);
    trn_condition_init(&jobs->finished);
    if (!host->hooks.submit_job && !host->hooks.no_threads) {
        jobs->threads = TRN_NEW(host, trn_thread, (size_t)width, error);
        if (!jobs->threads) {
            trn_jobs_destroy(jobs);
            return NULL;
        }
        jobs->width = width;
        add_thread(jobs);
    }
    jobs->manual = !host->hooks.submit_job && jobs->thread_count == 0;
    return jobs;
}

void trn_jobs_destroy(trn_jobs *jobs)
{
    if (!jobs)
        return;
    trn_jobs_finish(jobs);
    trn_mutex_lock(&jobs->mutex);
    jobs->closing = true;
    trn_condition_wake_all(&jobs->submitted);
    trn_mutex_unlock(&jobs->mutex);
    for (int i = 0; i < jobs->thread_count; i++)
        trn_thread_join(&jobs->threads[i]);
    trn_condition_destroy(&jobs->finished);
    trn_condition_destroy(&jobs->submitted);
    trn_mutex_destroy(&jobs->mutex);
    trn_free(&jobs->host, jobs->threads);
    trn_free(&jobs->host, jobs);
}

void trn_jobs_submit(trn_jobs *jobs)
{
    const terrain_hooks *hooks = &jobs->host.hooks;
    trn_mutex_lock(&jobs->mutex);
    jobs->unfinished++;
    if (!hooks->submit_job) {
        jobs->queued++;
        if (!jobs->manual && jobs->unfinished > jobs->thread_count)
            add_thread(jobs);
        trn_condition_wake_one(&jobs->submitted);
    }
    trn_mutex_unlock(&jobs->mutex);
    if (hooks->submit_job)
        hooks->submit_job(hooks->job_user, run_once, jobs);
}

bool trn_jobs_are_manual(const trn_jobs *jobs)
{
    return jobs->manual;
}

void trn_jobs_work(trn_jobs *jobs, double seconds)
{
    const double end = jobs->manual ? trn_seconds() + seconds : 0;
    for (bool in_time = jobs->manual; in_time && jobs->queued > 0; in_time = trn_seconds() < end) {
        jobs->queued--;
        run_once(jobs);
    }
}

void trn_jobs_finish(trn_jobs *jobs)
{
    const terrain_hooks *hooks = &jobs->host.hooks;
    trn_jobs_work(jobs, INFINITY);
    if (hooks->submit_job && hooks->finish_jobs)
        hooks->finish_jobs(hooks->job_user);
    trn_mutex_lock(&jobs->mutex);
    while (jobs->unfinished > 0)
        trn_condition_wait(&jobs->finished, &jobs->mutex);
    trn_mutex_unlock(&jobs->mutex);
}
