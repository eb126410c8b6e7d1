/* The material queries, for the world's other calls. */
#ifndef TRN_WORLD_WORLD_MATERIALS_H
#define TRN_WORLD_WORLD_MATERIALS_H

#include "material/material_queries.h"
#include "world/world_parts.h"

/* Its number, from 1. Call it outside any reading. */
int32_t trn_strongest_layer_at(terrain_world *world, double x, double z, terrain_wait wait);

/* TERRAIN_GROUND if the relief has its pictures, or needs none. A waiting reader makes them, and is
 * ended and begun again for that. */
terrain_answer trn_ready_relief(terrain_world *world, trn_ground_reader *reader);

#endif
