/* Refuses a mesh that could not be drawn, and says which of its numbers is at fault. */
#ifndef TRN_DRAW_MESH_MESH_CHECK_H
#define TRN_DRAW_MESH_MESH_CHECK_H

#include <terrain/mesh.h>

/* No number of a mesh or a matrix is larger, so that no product of them overflows a float. */
#define TRN_MESH_LARGEST 1e9

bool trn_mesh_check(const terrain_mesh_desc *desc, int32_t max_texture_size, terrain_error *error);

#endif
