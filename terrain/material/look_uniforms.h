/* The uniform block of the built-in look. */
#ifndef TRN_MATERIAL_LOOK_UNIFORMS_H
#define TRN_MATERIAL_LOOK_UNIFORMS_H

#include <terrain/look.h>

#include "material/uniform_types.h"

/* clang-format off */
#define TRN_LOOK_UNIFORMS(ONE, MANY) \
    ONE(vec4, sun)         /* Towards the sun. */ \
    ONE(vec4, sun_colour)  /* What a white surface that faces it gives back. */ \
    ONE(vec4, sky_colour)  /* The same for the whole sky. */ \
    ONE(vec4, haze_colour) \
    ONE(vec4, haze)        /* Density at its base, the base's height, 1 / its thickness. */ \
    ONE(vec4, height_range) \
    ONE(vec4, extent)      /* The map's width, depth and cell; 1 / the widest period. */ \
    /* Repeats a metre of the crags and of the largest layer; 1 / an altitude's edge; the meshes' \
     * layer. */ \
    ONE(vec4, land) \
    ONE(vec4, imagery)     /* Its strength, and the size of its texels in metres. */ \
    MANY(vec4, strata, 2)  /* Factors for two kinds of bed; the thin beds' contrast. */ \
    ONE(vec4, dry_grass)   /* A factor for the colour. */ \
    ONE(vec4, woods)       /* The same. */ \
    ONE(vec4, woodland)    /* Least and greatest altitude, and bias of their patches. */ \
    MANY(vec4, gains, TERRAIN_MAX_LAYERS)  /* A factor for the colour, then repeats a metre. */ \
    MANY(vec4, means, TERRAIN_MAX_LAYERS)  /* Colour and roughness. */ \
    MANY(vec4, traits, TERRAIN_MAX_LAYERS) /* How craggy, stratified, lush and mottled. */ \
    MANY(vec4, ranges, TERRAIN_MAX_LAYERS) /* Least and greatest slope, then altitude. */ \
    MANY(vec4, habits, TERRAIN_MAX_LAYERS) /* Bias of patches; likings; presence. */ \
    /* From the eye to texture coordinates, and a z in which nearer is less. */ \
    MANY(mat4, shadow_matrices, TERRAIN_MAX_CASCADES) \
    ONE(vec4, shadow_texels) /* Metres, for each cascade. */ \
    ONE(vec4, shadow_layout) /* Cascades, 1 / side, then scale and bias from z to depth. */
/* clang-format on */

typedef struct trn_look_uniforms {
    TRN_BLOCK_FIELDS(TRN_LOOK_UNIFORMS)
} trn_look_uniforms;

#endif
