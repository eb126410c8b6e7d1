#include "draw/look/look_variant.h"

#include <stdio.h>

#include "material/look_uniforms.h"
#include "trn_shader.h"

/* Where each feature starts. */
enum {
    HIGH_QUALITY = 2,
    SHADOWS,
    SPLAT,
    IMAGERY,
    LAYERS
};

uint32_t trn_look_pack(trn_look_features features)
{
    if (features.style != TRN_STYLE_NATURAL)
        return features.style;
    return (uint32_t)(features.high_quality << HIGH_QUALITY | features.shadows << SHADOWS |
                      features.splat << SPLAT | features.imagery << IMAGERY |
                      features.layers << LAYERS);
}

void trn_look_text(uint32_t variant, trn_shade_text *text)
{
    const trn_style style = (trn_style)(variant % (1 << HIGH_QUALITY));
    snprintf(text->defines, sizeof text->defines,
             "#define LOOK_NATURAL %d\n#define LOOK_HILLSHADE %d\n#define LOOK_HEIGHT_TINT %d\n"
             "#define LOOK_HIGH_QUALITY %u\n#define LOOK_SHADOWS %u\n#define LOOK_SPLAT %u\n"
             "#define LOOK_IMAGERY %u\n#define LOOK_LAYERS %u\n",
             style == TRN_STYLE_NATURAL, style == TRN_STYLE_HILLSHADE,
             style == TRN_STYLE_HEIGHT_TINT, variant >> HIGH_QUALITY & 1, variant >> SHADOWS & 1,
             variant >> SPLAT & 1, variant >> IMAGERY & 1, variant >> LAYERS);

    const char **piece = text->pieces;
    *piece++ = TRN_BLOCK_GLSL("TrnLook", TRN_LOOK_UNIFORMS);
    *piece++ = trn_shader_haze_glsl;
    *piece++ = trn_shader_look_light_glsl;
    if (style == TRN_STYLE_NATURAL) {
        *piece++ = trn_shader_look_layers_glsl;
        *piece++ = trn_shader_look_placement_glsl;
        *piece++ = trn_shader_look_variation_glsl;
        *piece++ = trn_shader_look_natural_glsl;
    } else {
        *piece++ = trn_shader_look_inspect_glsl;
    }
    *piece = trn_shader_look_glsl;
}
