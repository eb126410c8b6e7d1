#ifndef TRN_WORLD_WORLD_SETTINGS_H
#define TRN_WORLD_WORLD_SETTINGS_H

#include "world/world_parts.h"

/* Copies the settings, and makes the detail picture if they need it. */
bool trn_world_apply_values(terrain_world *world, const trn_values *values, terrain_error *error);

#endif
