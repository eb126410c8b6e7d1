/* Finds how much detail fits the budgets for triangles and tiles. Pressure first thins what is out
 * of view, and then everything evenly. */
#ifndef TRN_LOD_BUDGET_PRESSURE_H
#define TRN_LOD_BUDGET_PRESSURE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct trn_budget_pressure {
    int32_t pressure; /* 0 while no budget binds. */
    float quiet;      /* Seconds since it changed. */
    float patience;   /* Seconds to wait before trying less. */
    bool relaxed;     /* The last change was downwards. */
    bool moved;       /* The eye has moved since something was last refused. */
} trn_budget_pressure;

float trn_budget_density(const trn_budget_pressure *budget);
float trn_budget_aside(const trn_budget_pressure *budget);
/* The patches round the eye ask for about as much at every level, so density alone would keep all
 * of them or none. Counting them as this many cells away makes the finest go first. */
float trn_budget_least_cells(const trn_budget_pressure *budget);

/* A budget may have grown. */
void trn_budget_reconsider(trn_budget_pressure *budget);
bool trn_budget_may_relax(const trn_budget_pressure *budget, float load);

/* False if there is no more pressure to give. */
bool trn_budget_press(trn_budget_pressure *budget);
/* For an eased frame. `load` is the share in use of the fullest budget. True if the pressure has
 * changed. */
bool trn_budget_follow(trn_budget_pressure *budget, bool refused, float load, bool moved,
                       float seconds);

#endif
