// Turns the weights that lod/ chose into tessellation levels.

vec4 trn_edge_weights_of(uvec4 record)
{
    return vec4((record.zzzz >> uvec4(0, 8, 16, 24)) & 255u);
}

// An odd count has no vertex in the middle, so it asks for one more and the ends snap.
float trn_least_level()
{
    return TRN_FRACTIONAL_ODD ? 3.0 : 2.0;
}

vec4 trn_outer_levels(uvec4 record)
{
    if (TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD)
        return trn_least_level() + min(trn_edge_weights_of(record) / 127.25, 2.0);
    if (TRN_STITCHES)
        return 2.0 + 2.0 * min(trn_edge_weights_of(record), 1.0);
    // This driver's stitching would change the surface, so coarse edges fold in morph.glsl.
    return vec4(4.0);
}

float trn_inner_level(uvec4 record)
{
    if (TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD)
        return trn_least_level() + min(float(record.w & 255u) / 127.25, 2.0);
    return 4.0;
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
