/* Puts a layer's pixels together from the host's pictures, files and generated textures. */
#ifndef TRN_MATERIAL_LAYER_PICTURES_H
#define TRN_MATERIAL_LAYER_PICTURES_H

#include <terrain/look.h>

#include "material/bitmap.h"
#include "material/generated_materials.h"
#include "material/material_uniforms.h"

/* The pictures that the host gave from memory, by trn_texture_role. Any may lack pixels. */
typedef struct trn_given_pictures {
    trn_bitmap of[TRN_TEXTURE_ROLES];
} trn_given_pictures;

/* Replaces `given` with copies of the caller's textures, or with none for NULL. */
bool trn_given_pictures_set(trn_given_pictures *given, const trn_host *host,
                            const terrain_layer_textures *textures, terrain_error *error);

/* Which of a layer's pictures the host gave, in memory or as files: a bit for each role. */
uint32_t trn_layer_own_pictures(const trn_layer_values *layer, const trn_given_pictures *given);

/* What a layer is made of, as far as that is known without reading its pictures. */
typedef struct trn_layer_makeup {
    trn_material material;  /* Off if the layer is unused. */
    bool generated;         /* Its colours are, so a climate may change them. */
    bool displaced, ledged; /* It has a displacement picture; and that is generated rock's. */
} trn_layer_makeup;

trn_layer_makeup trn_makeup_of(trn_material material, uint32_t own_pictures);

/* Of the pixels that a layer got. */
typedef struct trn_layer_means {
    float colour[3]; /* Linear. */
    float roughness;
} trn_layer_means;

/* Builds layers one after another, in the same memory. */
typedef struct trn_layer_builder {
    const trn_host *host;
    int32_t side;
    trn_workshop *shop;
    trn_layer_pixels pixels; /* Of the last layer built. */
    trn_layer_pixels generated;
    uint8_t *scaled;
} trn_layer_builder;

/* Always close it, even after a failure. */
bool trn_layer_builder_open(trn_layer_builder *builder, const trn_host *host, int32_t side,
                            terrain_error *error);
void trn_layer_builder_close(trn_layer_builder *builder);
/* `picture` is a layer from 0, or one of those after them, which need no `layer` or `given`. An
 * unused layer is plain grey. */
bool trn_layer_build(trn_layer_builder *builder, int32_t picture, const trn_layer_values *layer,
                     const trn_given_pictures *given, terrain_error *error);
trn_layer_means trn_built_means(const trn_layer_builder *builder);

#endif
