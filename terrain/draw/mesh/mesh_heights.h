/* A mesh's picture of heights, at the mip level that displaces it. */
#ifndef TRN_DRAW_MESH_MESH_HEIGHTS_H
#define TRN_DRAW_MESH_MESH_HEIGHTS_H

#include <terrain/mesh.h>

#include "draw/float_picture.h"

/* Biased and scaled. Leaves `heights` empty if the mesh has none. The caller frees the values. */
bool trn_mesh_heights_make(trn_float_picture *heights, const terrain_mesh_desc *desc,
                           const trn_host *host, terrain_error *error);
/* As mesh_patch.tese reads it; 0 in an empty picture. */
float trn_mesh_height_at(const trn_float_picture *heights, float u, float v);
/* Central differences, for each unit of u and of v. */
bool trn_mesh_slopes_make(trn_float_picture *slopes, const trn_float_picture *heights,
                          const trn_host *host, terrain_error *error);

#endif
