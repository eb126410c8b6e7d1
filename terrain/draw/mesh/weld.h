/* Finds which vertices and edges of a mesh are one, though hard edges and seams split them. */
#ifndef TRN_DRAW_MESH_WELD_H
#define TRN_DRAW_MESH_WELD_H

#include "draw/mesh/mesh_shape.h"

/* Gives each vertex the weld, position and weights of the first that is at its place. Then fills
 * in the patches, but for those with two corners at one place. */
bool trn_weld(trn_shape *shape, const terrain_mesh_desc *desc, const trn_host *host,
              terrain_error *error);

#endif
