/* Turns the host's mesh, which may have quads and ask for subdivision, into plain triangles. */
#ifndef TRN_DRAW_MESH_REFINED_MESH_H
#define TRN_DRAW_MESH_REFINED_MESH_H

#include "draw/mesh/mesh_shape.h"

/* `desc` has been checked. Its new arrays lie in `*memory`, which may be NULL; free that even if
 * this fails. */
bool trn_refine_mesh(terrain_mesh_desc *desc, void **memory, const trn_host *host,
                     terrain_error *error);

#endif
