// Invocation k passes on corner k, and shapes the edge that faces it. Control points 0 to 2 are
// the triangle's; 3 + 2k and 4 + 2k are that edge's ends as the neighbour has them (McDonald and
// Kilgard, "Crack-Free Point-Normal Triangles using Adjacent Edge Normals", 2010).
//
// Ends and sides are first put in order of index. Both triangles at an edge then run the same code
// on the same numbers, and so get the same bits.

layout(vertices = 3) out;

TRN_LINK(0) in vec4 point_position[];
TRN_LINK(1) in vec4 point_push[];
TRN_LINK(2) in vec4 point_normal[];
TRN_LINK(3) in vec4 point_uv[];
TRN_LINK(4) in vec4 point_along_u[];
TRN_LINK(5) in vec4 point_along_v[];
TRN_LINK(6) in mat3x4 point_rows[];

TRN_LINK(0) out vec4 corner_position[]; // Its own height.
TRN_LINK(1) out vec4 corner_push[];
TRN_LINK(2) out vec3 corner_normal[];
TRN_LINK(3) out vec2 corner_uv[];
TRN_LINK(4) out vec3 corner_along_u[];
TRN_LINK(5) out vec4 corner_along_v[]; // The instance's stretch.

// Three times the offsets of a cubic's inner control points from the straight edge.
precise TRN_LINK(6) out vec4 edge_first_bend[];  // 1 if the edge runs against the triangle.
precise TRN_LINK(7) out vec4 edge_second_bend[]; // 1 if the sides differ: a hard edge or a seam.
precise TRN_LINK(8) out vec4 edge_first_push[];  // The mean of both sides' normals and heights.
precise TRN_LINK(9) out vec4 edge_second_push[];
TRN_LINK(10) out vec4 edge_uvs[]; // Of both ends, on one side
TRN_LINK(11) out vec4 edge_other_uvs[];
precise TRN_LINK(12) out vec4 edge_normal[]; // For quadratic normals; the edge's factor.

TRN_LINK(13) patch out vec4 instance_x;
TRN_LINK(14) patch out vec4 instance_y;
TRN_LINK(15) patch out vec4 instance_z;

// What projecting `along` into the tangent planes of two control points adds to it, on average.
vec3 trn_bend(vec3 along, int one, int other)
{
    vec3 a = point_normal[one].xyz;
    vec3 b = point_normal[other].xyz;
    return -0.5 * (dot(along, a) * a + dot(along, b) * b);
}

vec4 trn_mean_push(int one, int other)
{
    return 0.5 * (vec4(point_normal[one].xyz, point_position[one].w) +
                  vec4(point_normal[other].xyz, point_position[other].w));
}

vec3 trn_middle_normal(int first, int second, vec3 along)
{
    vec3 sum = point_normal[first].xyz + point_normal[second].xyz;
    vec3 axis = trn_unit_or_zero(along);
    bool is_pn = TRN_BLEND.x > TRN_BLEND.y;
    return is_pn ? 2.0 * trn_unit_or_zero(reflect(sum, axis)) : sum;
}

float trn_factor(int first, int second, vec3 along, vec3 first_bend, vec3 second_bend)
{
    mat3 rows = mat3(point_rows[0]);
    vec3 middle = vec4(point_position[first].xyz + 0.5 * along, 1.0) * point_rows[0];
    float bulge = max(length((2.0 * first_bend - second_bend) * rows),
                      length((2.0 * second_bend - first_bend) * rows)) / 3.0;
    vec2 roughness = max(point_uv[first].zw, point_uv[second].zw) * point_along_v[0].w;
    float segments = trn_segments(length(along * rows), trn_distance(middle), bulge, roughness);
    return segments > 1.0 ? min(segments, TRN_MOST_SEGMENTS) : 1.0;
}

bool trn_is_outside()
{
    float bend = 0.0;
    mat3 corners;
    for (int k = 0; k < 3; k++) {
        bend = max(bend, max(length(edge_first_bend[k].xyz), length(edge_second_bend[k].xyz)));
        corners[k] = vec4(point_position[k].xyz, 1.0) * point_rows[0];
    }
    float reach = (0.45 * bend + max(-TRN_LOWEST, TRN_HIGHEST)) * point_along_v[0].w;
    bool outside = false;
    for (int i = 0; i < 6; i++)
        outside = outside ||
                  all(lessThan(trn_mesh_planes[i].xyz * corners, vec3(-reach - trn_mesh_planes[i].w)));
    return outside;
}

void main()
{
    int k = gl_InvocationID;
    corner_position[gl_InvocationID] = point_position[k];
    corner_push[gl_InvocationID] = point_push[k];
    corner_normal[gl_InvocationID] = point_normal[k].xyz;
    corner_uv[gl_InvocationID] = point_uv[k].xy;
    corner_along_u[gl_InvocationID] = point_along_u[k].xyz;
    corner_along_v[gl_InvocationID] = point_along_v[k];

    // The first end and the second on one side, then on the other.
    ivec4 ends = ivec4((k + 1) % 3, (k + 2) % 3, 3 + 2 * k, 4 + 2 * k);
    bool against = point_along_u[ends.x].w > point_along_u[ends.y].w;
    ends = against ? ends.yxwz : ends;
    ivec2 own = ends.xy;
    vec2 order = vec2(point_normal[ends.x].w - point_normal[ends.z].w,
                      point_normal[ends.y].w - point_normal[ends.w].w);
    ends = (order.x != 0.0 ? order.x : order.y) > 0.0 ? ends.zwxy : ends;

    // One cubic serves all three surfaces: mesh_shape.h gives the blends.
    vec3 along = point_position[ends.y].xyz - point_position[ends.x].xyz;
    vec3 from_first = trn_bend(along, ends.x, ends.z);
    vec3 from_second = trn_bend(-along, ends.y, ends.w);
    vec3 first_bend = TRN_BLEND.x * from_first + TRN_BLEND.y * from_second;
    vec3 second_bend = TRN_BLEND.x * from_second + TRN_BLEND.y * from_first;

    edge_first_bend[gl_InvocationID] = vec4(first_bend, float(against));
    edge_second_bend[gl_InvocationID] = vec4(second_bend, float(order != vec2(0.0)));
    edge_first_push[gl_InvocationID] = trn_mean_push(ends.x, ends.z);
    edge_second_push[gl_InvocationID] = trn_mean_push(ends.y, ends.w);
    edge_uvs[gl_InvocationID] = vec4(point_uv[ends.x].xy, point_uv[ends.y].xy);
    edge_other_uvs[gl_InvocationID] = vec4(point_uv[ends.z].xy, point_uv[ends.w].xy);
    edge_normal[gl_InvocationID] = vec4(trn_middle_normal(own.x, own.y, along),
                                        trn_factor(ends.x, ends.y, along, first_bend, second_bend));
    barrier();

    if (k == 0) {
        vec3 factors = vec3(edge_normal[0].w, edge_normal[1].w, edge_normal[2].w);
        factors = trn_is_outside() ? vec3(0.0) : factors;
        gl_TessLevelOuter[0] = factors.x;
        gl_TessLevelOuter[1] = factors.y;
        gl_TessLevelOuter[2] = factors.z;
        gl_TessLevelInner[0] = max(factors.x, max(factors.y, factors.z));
        instance_x = point_rows[0][0];
        instance_y = point_rows[0][1];
        instance_z = point_rows[0][2];
    }
}
