/* The layers' pictures on the GPU. Each has a slice of two arrays, and is made again by itself. */
#ifndef TRN_DRAW_LOOK_LAYER_TEXTURES_H
#define TRN_DRAW_LOOK_LAYER_TEXTURES_H

#include "draw/device_calls.h"
#include "world/for_renderers.h"

/* It starts zeroed. */
typedef struct trn_layer_textures {
    terrain_texture colours, surfaces; /* As trn_layer_pixels. */
    /* By picture: the revision that it was made from, or 0 if it has no slice. */
    uint64_t revisions[TRN_PICTURE_COUNT];
    int32_t slices[TRN_PICTURE_COUNT];
    trn_layer_means means[TRN_PICTURE_COUNT];
} trn_layer_textures;

/* Makes the pictures whose `revisions` have changed, at `side` texels. One that fails keeps its
 * last good pixels, or else goes without its own files. Call it thawed, within uploads. */
bool trn_layer_textures_update(trn_layer_textures *textures, terrain_device *device,
                               terrain_world *world, const uint64_t revisions[TRN_PICTURE_COUNT],
                               int32_t side, terrain_error *error);
void trn_layer_textures_destroy(trn_layer_textures *textures, terrain_device *device);

#endif
