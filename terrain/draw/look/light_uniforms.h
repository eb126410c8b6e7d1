/* The uniform block of the sun, the sky, the haze and the shadows. Colours are linear. */
#ifndef TRN_DRAW_LOOK_LIGHT_UNIFORMS_H
#define TRN_DRAW_LOOK_LIGHT_UNIFORMS_H

#include <terrain/look.h>

#include "material/uniform_types.h"

/* clang-format off */
#define TRN_LIGHT_UNIFORMS(ONE, MANY) \
    ONE(vec4, sun)           /* Towards the sun. */ \
    ONE(vec4, sun_colour)    /* What a white surface that faces it gives back. */ \
    ONE(vec4, sky_colour)    /* The same for the whole sky, */ \
    ONE(vec4, bounce_colour) /* and for the sunlit land round about. */ \
    ONE(vec4, haze_colour) \
    ONE(vec4, haze)          /* Density at its base, the base's height, 1 / its thickness. */ \
    ONE(vec4, height_range) \
    /* From the eye to texture coordinates, and a z in which nearer is less. */ \
    MANY(mat4, shadow_matrices, TERRAIN_MAX_CASCADES) \
    ONE(vec4, shadow_texels) /* Metres, for each cascade. */ \
    ONE(vec4, shadow_layers) \
    ONE(vec4, shadow_layout) /* Cascades, 1 / side, then scale and bias from z to depth. */
/* clang-format on */

typedef struct trn_light_uniforms {
    TRN_BLOCK_FIELDS(TRN_LIGHT_UNIFORMS)
} trn_light_uniforms;

#endif
