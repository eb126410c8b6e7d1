// Sets the levels that lod/relief_levels.c chose, and works out the heights of the patch's own
// 5 x 5 vertices, once for all the finer ones.

layout(vertices = 25) out;

TRN_LINK(0) flat in uvec4 trn_control_record[];
TRN_LINK(1) flat in uint trn_control_levels[];
TRN_LINK(2) out float trn_vertex_height[];
TRN_LINK(0) patch out uvec4 trn_record;
TRN_LINK(1) patch out uint trn_levels;

void main()
{
    uvec4 record = trn_control_record[0];
    ivec2 vertex = ivec2(gl_InvocationID % 5, gl_InvocationID / 5);
    trn_vertex_height[gl_InvocationID] = trn_surface(trn_patch_of(record), vertex, 1.0).y;
    if (gl_InvocationID > 0)
        return;

    uint levels = trn_control_levels[0];
    vec4 outer = vec4(uvec4(1u) << ((uvec4(levels) >> uvec4(0, 4, 8, 12)) & 15u));
    float inner = float(1u << ((levels >> 16) & 15u));
    // What relief does not cut more finely must meet the patches that have none.
    bvec4 fine = greaterThan(outer, 2.0 + 2.0 * min(trn_edge_weights_of(record), 1.0));
    // An odd count has no vertex in the middle, so it asks for one more and two of them meet.
    float spare = TRN_FRACTIONAL_ODD ? 1.0 : 0.0;
    trn_set_levels(mix(trn_outer_levels(record), outer + spare, fine),
                   inner > 4.0 ? inner + spare : trn_inner_level(record));
    trn_record = record;
    trn_levels = levels;
}
