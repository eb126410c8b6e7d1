/* Runs jobs on the host's job system, or on threads of our own. */
#ifndef TRN_BASE_JOBS_H
#define TRN_BASE_JOBS_H

#include "base/thread.h"

typedef struct trn_jobs trn_jobs;

/* A pool for one kind of job: run(argument), on at most `width` threads of our own, which
 * start when they are needed. */
trn_jobs *trn_jobs_create(const trn_host *host, int width, trn_job_fn run, void *argument,
                          terrain_error *error);
/* Finishes first. */
void trn_jobs_destroy(trn_jobs *jobs);

/* Has the job run once more. A host may run it before this returns, so hold no lock. */
void trn_jobs_submit(trn_jobs *jobs);
/* Whether it has neither threads nor a job hook. Its jobs then run only in the two calls below, and
 * it must be used from one thread at a time. */
bool trn_jobs_are_manual(const trn_jobs *jobs);
/* If it is manual, runs one job and then more for about so long. */
void trn_jobs_work(trn_jobs *jobs, double seconds);
/* Waits until every submitted job has returned. */
void trn_jobs_finish(trn_jobs *jobs);

#endif
