/* Compiles the shaders' own definition of the noise, the layers' places and the relief as C, so
 * that queries and drawing cannot disagree. shaders/material/as_glsl.glsl is the other side. */
#ifndef TRN_MATERIAL_AS_C_H
#define TRN_MATERIAL_AS_C_H

#include <math.h>

#include "base/numbers.h"
#include "material/displacement_picture.h"
#include "material/material_uniforms.h"

typedef struct trn_material_inputs {
    const trn_material_uniforms *uniforms;
    const trn_displacement_picture *pictures; /* Only the relief reads them. */
} trn_material_inputs;

typedef const trn_material_inputs *trn_given;

static inline float trn_displacement_texel(trn_given given, int picture, int level, int column,
                                           int row)
{
    const int side = given->uniforms->counts.y >> level;
    return (float)given->pictures[picture].levels[level][row * side + column] / 255;
}

#define TRN_EDITED 1
#define TRN_FUNCTION static inline
#define TRN_STRUCT(name)                                                                           \
    typedef struct name name; /* NOLINT(bugprone-macro-parentheses) */                             \
    struct name
#define TRN_FLOAT(value) ((float)(value))
#define TRN_INT(value) ((int)(value))
#define TRN_UINT(value) ((uint32_t)(value))
#define TRN_MATERIALS (*given->uniforms)
#define trn_absf fabsf
#define trn_floorf floorf
#define trn_sqrtf sqrtf
#define uint uint32_t

/* clang-format off */
#include "material/noise.glsl"
#include "material/placement.glsl"
#include "material/relief.glsl"
/* clang-format on */

#undef uint
#undef TRN_EDITED

#endif
