/* Measures how far a displaced triangle strays from its tessellations. */
#ifndef TRN_DRAW_MESH_MESH_ROUGHNESS_H
#define TRN_DRAW_MESH_MESH_ROUGHNESS_H

#include "draw/mesh/mesh_shape.h"

/* Gives each welded vertex the worst of the triangles that touch it. */
void trn_measure_roughness(trn_shape *shape, const trn_float_picture *heights);

#endif
