/* Makes a shape from the host's description of a mesh. */
#ifndef TRN_DRAW_MESH_SHAPE_BUILDER_H
#define TRN_DRAW_MESH_SHAPE_BUILDER_H

#include "draw/mesh/mesh_shape.h"

/* `desc` has been checked. Free the shape even if this fails. */
bool trn_shape_make(trn_shape *shape, const terrain_mesh_desc *desc,
                    const trn_float_picture *heights, const trn_host *host, terrain_error *error);
void trn_shape_free(trn_shape *shape, const trn_host *host);

#endif
