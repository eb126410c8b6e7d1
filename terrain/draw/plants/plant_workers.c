#include "draw/plants/plant_workers.h"

#include "world/for_renderers.h"

enum {
    MOST_WORKERS = 6
};

static trn_plant_task *take_most_urgent(trn_plant_workers *workers)
{
    trn_plant_task *best = NULL;
    trn_mutex_lock(&workers->mutex);
    for (trn_plant_task *task = workers->tasks; task < workers->tasks + TRN_PLANT_TASKS; task++)
        if (task->state == TRN_TASK_QUEUED && (!best || task->urgency < best->urgency))
            best = task;
    if (best)
        best->state = TRN_TASK_RUNNING;
    trn_mutex_unlock(&workers->mutex);
    return best;
}

static void run_plant_task(void *argument)
{
    trn_plant_workers *workers = argument;
    trn_plant_task *task = take_most_urgent(workers);
    if (!task)
        return;
    if (task->cell)
        trn_make_cell_contents(workers->world, &task->order, &task->contents, &task->error);
    else
        task->art = trn_art_generate(trn_world_host(workers->world), task->form, task->climate,
                                     task->high_quality, &task->error);
    trn_mutex_lock(&workers->mutex);
    task->state = TRN_TASK_DONE;
    trn_mutex_unlock(&workers->mutex);
}

bool trn_workers_start(trn_plant_workers *workers, terrain_world *world, terrain_error *error)
{
    workers->world = world;
    trn_mutex_init(&workers->mutex);
    const int width = trn_clamp(trn_core_count() / 2, 2, MOST_WORKERS);
    workers->jobs = trn_jobs_create(trn_world_host(world), width, run_plant_task, workers, error);
    return workers->jobs != NULL;
}

void trn_workers_stop(trn_plant_workers *workers)
{
    trn_jobs_destroy(workers->jobs);
    trn_mutex_destroy(&workers->mutex);
}

void trn_workers_submit(trn_plant_workers *workers, const trn_plant_task *task)
{
    trn_mutex_lock(&workers->mutex);
    trn_plant_task *place = workers->tasks;
    while (place->state != TRN_TASK_FREE)
        place++;
    *place = *task;
    place->state = TRN_TASK_QUEUED;
    trn_mutex_unlock(&workers->mutex);
    workers->busy++;
    trn_jobs_submit(workers->jobs);
}

void trn_workers_cancel(trn_plant_workers *workers)
{
    if (workers->busy == 0)
        return;
    trn_mutex_lock(&workers->mutex);
    for (trn_plant_task *task = workers->tasks; task < workers->tasks + TRN_PLANT_TASKS; task++)
        if (task->state == TRN_TASK_QUEUED)
            task->state = TRN_TASK_DONE;
    trn_mutex_unlock(&workers->mutex);
    trn_jobs_finish(workers->jobs);
}

bool trn_workers_collect(trn_plant_workers *workers, trn_plant_task *done)
{
    bool found = false;
    trn_mutex_lock(&workers->mutex);
    for (int32_t i = 0; i < TRN_PLANT_TASKS && !found; i++) {
        found = workers->tasks[i].state == TRN_TASK_DONE;
        if (found) {
            *done = workers->tasks[i];
            workers->tasks[i].state = TRN_TASK_FREE;
        }
    }
    trn_mutex_unlock(&workers->mutex);
    workers->busy -= found;
    /* Where there are no threads, this is the update's turn to work for the next one. */
    if (!found && workers->jobs)
        trn_jobs_work(workers->jobs, trn_world_work_seconds(workers->world));
    return found;
}
