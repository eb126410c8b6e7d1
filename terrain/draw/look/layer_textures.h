/* The natural look's textures on the GPU. */
#ifndef TRN_DRAW_LOOK_LAYER_TEXTURES_H
#define TRN_DRAW_LOOK_LAYER_TEXTURES_H

#include "draw/device.h"
#include "material/layer_pictures.h"

/* Arrays with mipmaps. All zero until they are first made. */
typedef struct trn_look_textures {
    trn_texture colours, surfaces; /* A slice a layer, as trn_layer_pixels. */
    trn_texture noises;            /* Variation, crags and hummocks. */
    int32_t count;                 /* Layers, up to the last that is used; at least 1. */
    trn_layer_facts facts[TERRAIN_MAX_LAYERS];
} trn_look_textures;

/* Whether the two would give the same textures. */
bool trn_look_textures_agree(const trn_look_values *a, const trn_look_values *b);

/* Changes nothing when it fails. */
bool trn_look_textures_make(trn_look_textures *textures, trn_device *device, const trn_host *host,
                            const trn_look_values *values,
                            const trn_given_pictures given[TERRAIN_MAX_LAYERS],
                            terrain_error *error);
/* The same without any of the layers' own pictures, for when those have failed. */
void trn_look_textures_make_generated(trn_look_textures *textures, trn_device *device,
                                      const trn_host *host, const trn_look_values *values);
void trn_look_textures_destroy(trn_look_textures *textures, trn_device *device);

#endif
