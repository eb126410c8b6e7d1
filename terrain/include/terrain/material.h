/* What the ground is made of, and the relief that this gives it. These answer as drawing does, from
 * any thread, with no graphics. docs/materials.md says how the settings place the layers. */
#ifndef TERRAIN_MATERIAL_H
#define TERRAIN_MATERIAL_H

#include "query.h"

#define TERRAIN_MAX_LAYERS 32

#ifdef __cplusplus
extern "C" {
#endif

/* The number of the highest layer in use, and at least 1. It is 0 for a NULL world. */
TERRAIN_API int32_t terrain_layer_count(terrain_world *world);

/* A layer's colour picture, for a palette: side * side RGBA pixels in sRGB, top row first, before
 * tint and climate. `layer` counts from 1, and `side` is from 16 to 4096. It reads or generates the
 * picture anew, so keep the result. */
TERRAIN_API bool terrain_layer_picture(terrain_world *world, int32_t layer, int32_t side,
                                       uint8_t *rgba, terrain_error *error);

/* How much of each layer lies at a point, before they are blended by height: weights[0] is
 * [layer1]'s. They add up to 1, or are all 0 off the map. */
TERRAIN_API terrain_answer terrain_material_at(terrain_world *world, double x, double z,
                                               terrain_wait wait,
                                               float weights[TERRAIN_MAX_LAYERS]);

/* The same for `count` pairs {x, z}. `weights` gets TERRAIN_MAX_LAYERS numbers a point, and the
 * optional `answers` a terrain_answer a point. Returns how many were ground. */
TERRAIN_API size_t terrain_materials_at(terrain_world *world, const double *xz, size_t count,
                                        terrain_wait wait, float *weights, uint8_t *answers);

/* Where relief moves the smooth surface's point at (x, z), and the unit normal there: for feet and
 * decals. On a slope the point moves sideways too. Both outputs are optional. With surface.relief
 * at 0 this is the smooth surface.
 *
 * It needs the layers' displacement pictures, which a renderer or the first waiting call makes.
 * Until then, a call that does not wait gives the smooth surface and TERRAIN_NOT_LOADED. */
TERRAIN_API terrain_answer terrain_relief_at(terrain_world *world, double x, double z,
                                             terrain_wait wait, double position[3],
                                             float normal[3]);

#ifdef __cplusplus
}
#endif
#endif
