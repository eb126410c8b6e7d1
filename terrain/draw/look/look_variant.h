/* The ways in which the look's shader text can differ, packed into one number. */
#ifndef TRN_DRAW_LOOK_LOOK_VARIANT_H
#define TRN_DRAW_LOOK_LOOK_VARIANT_H

#include "draw/shader_source.h"
#include "settings/look_values.h"

/* Only the natural style has anything but its style. */
typedef struct trn_look_features {
    trn_style style;
    int32_t layers;
    bool high_quality, shadows, splat, imagery;
} trn_look_features;

uint32_t trn_look_pack(trn_look_features features);
void trn_look_text(uint32_t variant, trn_shade_text *text);

#endif
