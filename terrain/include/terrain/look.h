/* The built-in look: material layers, imagery, sun, sky and haze. Settings drive it (see
 * docs/look.md); these calls hand it what a settings file cannot hold. A shading of your own needs
 * them only if it uses the built-in material or light. With OpenGL, call them with the
 * renderer's context current. */
#ifndef TERRAIN_LOOK_H
#define TERRAIN_LOOK_H

#include "material.h"
#include "render.h"

#define TERRAIN_MAX_CASCADES 4

#ifdef __cplusplus
extern "C" {
#endif

/* Takes in the world's settings, then generates and loads the layers' textures if they have
 * changed. The first pass that needs them does the same, so this is for loading screens.
 * After a failure the last good textures stay in use, or the generated ones if there were none;
 * passes do not report it again, but this call tries once more. */
TERRAIN_API bool terrain_look_prepare(terrain_renderer *renderer, terrain_error *error);

/* Tiling pictures of one size, top row first. Each may be NULL, which leaves it to the settings. */
typedef struct terrain_layer_textures {
    size_t size;
    int32_t width, height;       /* From 1 to 8192. */
    const uint8_t *colour;       /* RGBA, in sRGB. Alpha is ignored. */
    const uint8_t *normal;       /* RGBA; red is right and green is up. Alpha is ignored. */
    const uint8_t *roughness;    /* A byte a pixel; 255 is matt. */
    const uint8_t *displacement; /* A byte a pixel; white is highest. */
} terrain_layer_textures;

/* Gives a layer, by its number from 1, textures from memory. They are copied into the world, so its
 * queries and its other renderers see them too. NULL takes them away again. */
TERRAIN_API bool terrain_look_set_textures(terrain_renderer *renderer, int32_t layer,
                                           const terrain_layer_textures *textures,
                                           terrain_error *error);

/* The sun's shadow maps, which the host draws: with depth_only, and with two_sided, or a low sun
 * shines in under the map's rim. The look applies its own bias. */
typedef struct terrain_shadows {
    size_t size;
    uint32_t texture; /* A GL_TEXTURE_2D_ARRAY of depth, with a square layer for each cascade. */
    int32_t count;    /* From 1 to TERRAIN_MAX_CASCADES. */
    /* The orthographic cameras that drew the layers, finest first, all with one viewport and one
     * depth convention. A point takes the first that holds it, and is lit if none does. */
    const terrain_camera *cameras[TERRAIN_MAX_CASCADES];
    /* The layer of each cascade, so that one can be redrawn in a spare layer over several frames.
     * All 0 means that they lie in order. */
    int32_t layers[TERRAIN_MAX_CASCADES];
} terrain_shadows;

/* Holds for every later pass. The cameras are copied; the texture stays the host's, and its own
 * parameters do not matter. NULL turns shadows off. */
TERRAIN_API bool terrain_look_set_shadows(terrain_renderer *renderer,
                                          const terrain_shadows *shadows, terrain_error *error);

/* The light that the settings give this map, for a sky and objects that match the ground. Colours
 * are linear. docs/look.md has the formula for haze. */
typedef struct terrain_light {
    size_t size;
    float sun_direction[3]; /* A unit vector towards the sun, in the map's axes. */
    float sun_colour[3];    /* Of a white surface that faces the sun, lit by it alone. */
    float sky_colour[3];    /* Of level white ground, lit by the sky alone. */
    float haze_colour[3];   /* Of the horizon, away from the sun. */
    float haze_density;     /* Per metre, at and below the height `haze_base`. */
    float haze_base;
    float haze_thickness; /* Metres of height over which the density falls by a factor of e. */
} terrain_light;

TERRAIN_API bool terrain_look_get_light(terrain_renderer *renderer, terrain_light *light,
                                        terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
