/* Refuses a plant's model that cannot be drawn, and says why. */
#ifndef TRN_DRAW_PLANTS_MODEL_CHECK_H
#define TRN_DRAW_PLANTS_MODEL_CHECK_H

#include <terrain/plant_model.h>

/* A `mesh` is left to terrain_mesh_create. */
bool trn_check_plant_model(const terrain_plant_model *model, terrain_error *error);

#endif
