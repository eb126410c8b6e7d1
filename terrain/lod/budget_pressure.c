#include "lod/budget_pressure.h"

#include <math.h>

enum {
    ASIDE_STEPS = 6,
    STEPS_AN_OCTAVE = 8,
    MOST_PRESSURE = ASIDE_STEPS + 20 * STEPS_AN_OCTAVE
};

static const float least_patience = 0.25F;
static const float most_patience = 16;
static const float time_to_merge = 0.1F;

float trn_budget_density(const trn_budget_pressure *budget)
{
    const int32_t steps = budget->pressure - ASIDE_STEPS;
    return steps > 0 ? exp2f(-(float)steps / STEPS_AN_OCTAVE) : 1;
}

float trn_budget_aside(const trn_budget_pressure *budget)
{
    const int32_t steps = budget->pressure < ASIDE_STEPS ? budget->pressure : ASIDE_STEPS;
    return (float)((1 << steps) - 1) / 2;
}

float trn_budget_least_cells(const trn_budget_pressure *budget)
{
    return (powf(trn_budget_density(budget), -3) - 1) / 64;
}

bool trn_budget_press(trn_budget_pressure *budget)
{
    if (budget->pressure == MOST_PRESSURE)
        return false;
    /* Where one step changes the count fourfold, as in uniform mode, trying less fails again and
     * again. Try ever more rarely. */
    const float patience = budget->relaxed && budget->quiet < 2
                               ? fminf(4 * budget->patience, most_patience)
                               : least_patience;
    *budget = (trn_budget_pressure){.pressure = budget->pressure + 1, .patience = patience};
    return true;
}

void trn_budget_reconsider(trn_budget_pressure *budget)
{
    budget->patience = least_patience;
    budget->moved = true;
}

bool trn_budget_may_relax(const trn_budget_pressure *budget, float load)
{
    return budget->pressure > 0 && load <= 0.7F && budget->moved;
}

bool trn_budget_follow(trn_budget_pressure *budget, bool refused, float load, bool moved,
                       float seconds)
{
    budget->quiet += seconds;
    budget->moved |= moved;
    if (refused)
        return budget->quiet >= time_to_merge && trn_budget_press(budget);
    if (!trn_budget_may_relax(budget, load) || budget->quiet < budget->patience)
        return false;
    if (budget->relaxed)
        budget->patience = least_patience;
    /* Half an octave of density doubles the count. */
    const int32_t steps = load < 0.2F ? STEPS_AN_OCTAVE / 2 : 1;
    budget->pressure = budget->pressure > steps ? budget->pressure - steps : 0;
    budget->quiet = 0;
    budget->relaxed = true;
    return true;
}
