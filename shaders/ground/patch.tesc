// Turns the weights that lod/ chose into tessellation levels.

layout(vertices = 1) out;

flat in uvec4 trn_control_record[];
patch out uvec4 trn_record;

void main()
{
    uvec4 record = trn_control_record[gl_InvocationID];
    vec4 edges = vec4((record.zzzz >> uvec4(0, 8, 16, 24)) & 255u);
#if TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD
    // An odd count has no vertex in the middle, so it asks for one more and the ends snap.
    float least = float(2 + TRN_FRACTIONAL_ODD);
    vec4 outer = least + min(edges / 127.25, 2.0);
    float inner = least + min(float(record.w & 255u) / 127.25, 2.0);
#elif TRN_STITCHES
    vec4 outer = 2.0 + 2.0 * min(edges, 1.0);
    float inner = 4.0;
#else
    // This driver's stitching would change the surface, so coarse edges fold in morph.glsl.
    vec4 outer = vec4(4.0);
    float inner = 4.0;
#endif
    gl_TessLevelOuter[0] = outer.x;
    gl_TessLevelOuter[1] = outer.y;
    gl_TessLevelOuter[2] = outer.z;
    gl_TessLevelOuter[3] = outer.w;
    gl_TessLevelInner[0] = inner;
    gl_TessLevelInner[1] = inner;
    trn_record = record;
}
