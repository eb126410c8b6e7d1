// Turns the weights that lod/ chose into tessellation levels.

vec4 trn_edge_weights_of(uvec4 record)
{
    return vec4((record.zzzz >> uvec4(0, 8, 16, 24)) & 255u);
}

// An odd count has no vertex in the middle, so it asks for one more and the ends snap.
const float TRN_LEAST_LEVEL = float(2 + TRN_FRACTIONAL_ODD);

vec4 trn_outer_levels(uvec4 record)
{
#if TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD
    return TRN_LEAST_LEVEL + min(trn_edge_weights_of(record) / 127.25, 2.0);
#elif TRN_STITCHES
    return 2.0 + 2.0 * min(trn_edge_weights_of(record), 1.0);
#else
    // This driver's stitching would change the surface, so coarse edges fold in morph.glsl.
    return vec4(4.0);
#endif
}

float trn_inner_level(uvec4 record)
{
#if TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD
    return TRN_LEAST_LEVEL + min(float(record.w & 255u) / 127.25, 2.0);
#else
    return 4.0;
#endif
}

void trn_set_levels(vec4 outer, float inner)
{
    gl_TessLevelOuter[0] = outer.x;
    gl_TessLevelOuter[1] = outer.y;
    gl_TessLevelOuter[2] = outer.z;
    gl_TessLevelOuter[3] = outer.w;
    gl_TessLevelInner[0] = inner;
    gl_TessLevelInner[1] = inner;
}
