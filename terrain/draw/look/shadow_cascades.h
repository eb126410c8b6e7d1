/* The host's shadow cascades, as the shader takes them. */
#ifndef TRN_DRAW_LOOK_SHADOW_CASCADES_H
#define TRN_DRAW_LOOK_SHADOW_CASCADES_H

#include "base/error.h"
#include "draw/look/light_uniforms.h"

typedef struct trn_cascades {
    uint32_t texture;
    int32_t count; /* 0 for no shadows. */
    bool reversed;
    /* From the map's space, which a shifted origin leaves alone, to texture coordinates and a depth
     * in which nearer is less. */
    double rows[TERRAIN_MAX_CASCADES][3][4];
    float texels[TERRAIN_MAX_CASCADES]; /* Metres. */
    float layers[TERRAIN_MAX_CASCADES];
    int32_t side;
} trn_cascades;

/* Changes nothing when it fails. `shadows` may be NULL. */
bool trn_cascades_set(trn_cascades *cascades, const terrain_shadows *shadows,
                      const terrain_placement *placement, terrain_error *error);

/* Sets the uniforms of the shadows, for offsets from `eye`. */
void trn_cascades_describe(const trn_cascades *cascades, const double eye[3],
                           trn_light_uniforms *uniforms);

#endif
