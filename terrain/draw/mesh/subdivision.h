/* One step of subdivision: Loop's (1987) for triangles, or Catmull and Clark's (1978) for any
 * faces. Creases and boundaries follow Hoppe and others (1994), and those that soften follow
 * DeRose, Kass and Truong (1998). Texture coordinates and bone weights are interpolated linearly.
 */
#ifndef TRN_DRAW_MESH_SUBDIVISION_H
#define TRN_DRAW_MESH_SUBDIVISION_H

#include "draw/mesh/cage.h"

typedef enum trn_subdivision_scheme {
    TRN_LOOP,
    TRN_CATMULL_CLARK
} trn_subdivision_scheme;

/* Both cages have their edges found. Always free `fine`. */
bool trn_subdivide(trn_cage *fine, const trn_cage *coarse, trn_subdivision_scheme scheme,
                   const trn_host *host, terrain_error *error);

#endif
