// noise.glsl, placement.glsl and relief.glsl are written in what C and GLSL have in common, so that
// queries and drawing run one definition. This is GLSL's side; terrain/material/as_c.h is C's.

#define TRN_FUNCTION
#define TRN_STRUCT(name) struct name
#define TRN_FLOAT(value) float(value)
#define TRN_INT(value) int(value)
#define TRN_UINT(value) uint(value)
#define TRN_MATERIALS trn_materials
#define trn_given int
#define trn_vec4 vec4
#define trn_minf min
#define trn_maxf max
#define trn_absf abs
#define trn_floorf floor
#define trn_sqrtf sqrt

// `picture` is a layer, or TRN_CRAGS_PICTURE.
float trn_displacement_texel(trn_given given, int picture, int level, int column, int row)
{
    int slice = picture == TRN_CRAGS_PICTURE ? TRN_CRAGS_SLICE : int(trn_materials.readings[picture].y);
    return texelFetch(trn_colours, ivec3(column, row, slice), level).a;
}
