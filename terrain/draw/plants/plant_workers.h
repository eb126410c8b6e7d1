/* Has cells and generated art made off the drawing thread. There is a fixed number of tasks. */
#ifndef TRN_DRAW_PLANTS_PLANT_WORKERS_H
#define TRN_DRAW_PLANTS_PLANT_WORKERS_H

#include "base/jobs.h"
#include "draw/plants/plant_cells.h"

enum {
    TRN_PLANT_TASKS = 48
};

typedef enum trn_task_state {
    TRN_TASK_FREE,
    TRN_TASK_QUEUED,
    TRN_TASK_RUNNING,
    TRN_TASK_DONE
} trn_task_state;

typedef struct trn_plant_task {
    trn_task_state state;
    float urgency; /* The least comes first. */
    /* These two are the drawing thread's. With no cell, the task is the kind's art. */
    trn_kind_cells *kind;
    trn_plant_cell *cell;
    trn_cell_order order;
    terrain_plant_form form;
    trn_climate climate;
    bool high_quality;

    trn_cell_contents contents;
    trn_plant_art *art;
    terrain_error error;
} trn_plant_task;

/* It must stay in place. */
typedef struct trn_plant_workers {
    terrain_world *world;
    trn_jobs *jobs;
    trn_mutex mutex; /* For the tasks' states. */
    trn_plant_task tasks[TRN_PLANT_TASKS];
    int32_t busy; /* Tasks that are not free. */
} trn_plant_workers;

/* Stop them even if this fails. */
bool trn_workers_start(trn_plant_workers *workers, terrain_world *world, terrain_error *error);
/* No task may be busy. */
void trn_workers_stop(trn_plant_workers *workers);

/* A task must be free. Call it thawed, as a host may run the job at once. */
void trn_workers_submit(trn_plant_workers *workers, const trn_plant_task *task);
/* Marks the tasks that have not begun as done, with nothing made, and waits for the rest. */
void trn_workers_cancel(trn_plant_workers *workers);
/* Copies out a task that is done, and frees its place. False if there is none. */
bool trn_workers_collect(trn_plant_workers *workers, trn_plant_task *done);

#endif
