/* Brings the plants up to date with the world's settings and edits. */
#ifndef TRN_DRAW_PLANTS_PLANT_CHANGES_H
#define TRN_DRAW_PLANTS_PLANT_CHANGES_H

#include "draw/plants/plant_state.h"

/* Clears or outdates the cells that they touch, and makes the pool once anything grows. */
bool trn_plants_follow_world(terrain_plants *plants, terrain_error *error);
/* The most cells that plants.memory_mb allows. */
size_t trn_most_plant_cells(const terrain_plants *plants);

#endif
