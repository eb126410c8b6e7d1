/* Scattering, for those who draw plants. Both calls work from any thread, frozen or thawed, and
 * allocate nothing unless they wait. A request that waits must be made thawed. */
#ifndef TRN_WORLD_WORLD_SCATTER_H
#define TRN_WORLD_WORLD_SCATTER_H

#include <terrain/world.h>

#include "scatter/scattering.h"

/* TERRAIN_GROUND if the plants are exact. TERRAIN_NOT_LOADED says that coarser tiles stood in, or
 * that the relief's pictures are not made yet. */
terrain_answer trn_world_scatter(terrain_world *world, const trn_scatter_request *request,
                                 trn_plant_list *list);

/* trn_abundance_at for `count` pairs {x, z}, from the tiles that are resident. */
void trn_world_abundance(terrain_world *world, int32_t kind, const double *xz, size_t count,
                         float footprint, float *abundances);

#endif
