/* Finds what a frustum shows of one kind, nearest cell first. It knows nothing of drawing. */
#ifndef TRN_DRAW_PLANTS_PLANT_SWEEP_H
#define TRN_DRAW_PLANTS_PLANT_SWEEP_H

#include "draw/plants/plant_state.h"

typedef struct trn_plant_sweep {
    const terrain_plants *plants;
    const trn_kind_cells *kind;
    const trn_eye *eye; /* That detail follows. */
    const trn_frustum *frustum;
    trn_plant_ranges ranges;
    const trn_plant_cell *stack[TRN_CELL_STACK];
    int32_t depth;

    /* The latest cell, how far away it is, how far it has eased in, and the greatest rank that it
     * can show as yet. */
    const trn_plant_cell *cell;
    float distance, eased, rank_limit;
} trn_plant_sweep;

/* One plant of the latest cell. */
typedef struct trn_swept_plant {
    float place[3]; /* As trn_record_place. */
    float distance, scale, growth;
    /* Its level of detail, which is the model's count of them for an impostor, and the next one's
     * share as the fraction. */
    float level;
} trn_swept_plant;

void trn_sweep_begin(trn_plant_sweep *sweep, const terrain_plants *plants,
                     const trn_kind_cells *kind, const terrain_view *view,
                     const trn_frustum *frustum);
/* Moves on to the next cell that has anything in it, and is nearer than `farthest`. */
bool trn_sweep_next(trn_plant_sweep *sweep, float farthest);
/* False if the plant does not show, or is farther off than `farthest`. */
bool trn_sweep_plant(const trn_plant_sweep *sweep, int32_t index, float farthest,
                     trn_swept_plant *plant);

#endif
