// Curves and displaces a triangle: Phong tessellation (Boubekeur and Alexa, 2008) or PN triangles
// (Vlachos, Peters, Boyd and Mitchell, 2001). A point on an edge depends on that edge alone, and
// a corner on its welded vertex alone.

layout(triangles, TRN_SPACING, ccw) in;

TRN_LINK(0) in vec4 corner_position[];
TRN_LINK(1) in vec4 corner_push[];
TRN_LINK(2) in vec3 corner_normal[];
TRN_LINK(3) in vec2 corner_uv[];
TRN_LINK(4) in vec3 corner_along_u[];
TRN_LINK(5) in vec4 corner_along_v[];
TRN_LINK(6) in vec4 edge_first_bend[];
TRN_LINK(7) in vec4 edge_second_bend[];
TRN_LINK(8) in vec4 edge_first_push[];
TRN_LINK(9) in vec4 edge_second_push[];
TRN_LINK(10) in vec4 edge_uvs[];
TRN_LINK(11) in vec4 edge_other_uvs[];
TRN_LINK(12) in vec4 edge_normal[];
TRN_LINK(13) patch in vec4 instance_x;
TRN_LINK(14) patch in vec4 instance_y;
TRN_LINK(15) patch in vec4 instance_z;

#define TRN_AT(v) (gl_TessCoord.x * v[0] + gl_TessCoord.y * v[1] + gl_TessCoord.z * v[2])

// The edge nearest to this vertex, and the place along it.
struct TrnEdge {
    int index, first, second; // The corner that it faces; those at its ends.
    float t;
    float share; // 1 on the edge, falling to 0 inside the triangle and on its other edges.
    bool on;
};

float trn_weight(int corner)
{
    return corner == 0 ? gl_TessCoord.x : corner == 1 ? gl_TessCoord.y : gl_TessCoord.z;
}

TrnEdge trn_nearest_edge()
{
    vec3 at = gl_TessCoord;
    TrnEdge edge;
    edge.index = at.x <= min(at.y, at.z) ? 0 : at.y <= at.z ? 1 : 2;
    int against = int(edge_first_bend[edge.index].w);
    edge.first = (edge.index + 1 + against) % 3;
    edge.second = (edge.index + 2 - against) % 3;
    vec3 weights = vec3(trn_weight(edge.index), trn_weight(edge.first), trn_weight(edge.second));
    edge.on = weights.x == 0.0;
    edge.t = edge.on ? weights.z : weights.z / (weights.y + weights.z);
    edge.share = edge.on ? 1.0 : max(1.0 - 2.0 * weights.x / min(weights.y, weights.z), 0.0);
    return edge;
}

vec3 trn_point_on(TrnEdge edge)
{
    float t = edge.t;
    float s = 1.0 - t;
    precise vec3 point =
        s * corner_position[edge.first].xyz + t * corner_position[edge.second].xyz +
        s * t * (s * edge_first_bend[edge.index].xyz + t * edge_second_bend[edge.index].xyz);
    return point;
}

vec3 trn_point_inside()
{
    vec3 at = gl_TessCoord;
    vec3 point = TRN_AT(corner_position).xyz;
    float centre = 0.5 * at.x * at.y * at.z;
    for (int k = 0; k < 3; k++) {
        vec2 ends = edge_first_bend[k].w > 0.0 ? at.zy : at.yz;
        vec2 weights = ends.x * ends.y * ends + centre;
        point += weights.x * edge_first_bend[k].xyz + weights.y * edge_second_bend[k].xyz;
        at = at.yzx;
    }
    return point;
}

// Filtered here, as the hardware's filter has only 256 steps, and OpenGL ES none for floats.
float trn_height(vec2 uv)
{
    ivec2 size = textureSize(trn_mesh_heights, 0);
    vec2 place = fract(uv) * vec2(size) + 0.5;
    ivec2 after = ivec2(place);
    vec2 t = place - vec2(after);
    ivec2 low = ivec2(after.x == 0 ? size.x : after.x, after.y == 0 ? size.y : after.y) - 1;
    ivec2 high = ivec2(after.x == size.x ? 0 : after.x, after.y == size.y ? 0 : after.y);
    return mix(mix(texelFetch(trn_mesh_heights, low, 0).x,
                   texelFetch(trn_mesh_heights, ivec2(high.x, low.y), 0).x, t.x),
               mix(texelFetch(trn_mesh_heights, ivec2(low.x, high.y), 0).x,
                   texelFetch(trn_mesh_heights, high, 0).x, t.x), t.y);
}

// The triangle's own normal and height. Towards a hard edge or a seam they ease into the mean of
// both sides, and towards a corner into the mean of all that meet there.
vec4 trn_push(TrnEdge edge)
{
    int k = edge.index;
    bool split = edge_second_bend[k].w > 0.0 && edge.share > 0.0;
    vec4 push = vec4(0.0);
    if (edge.on || split) {
        push.xyz = mix(edge_first_push[k].xyz, edge_second_push[k].xyz, edge.t);
        push.w = trn_height(mix(edge_uvs[k].xy, edge_uvs[k].zw, edge.t));
        if (split)
            push.w = 0.5 * (push.w +
                            trn_height(mix(edge_other_uvs[k].xy, edge_other_uvs[k].zw, edge.t)));
    }
    int corner = edge.t < 0.5 ? edge.first : edge.second;
    vec4 at_corner = edge.t < 0.5 ? edge_first_push[k] : edge_second_push[k];
    if (!edge.on) {
        if (split)
            push -= vec4(mix(corner_normal[edge.first], corner_normal[edge.second], edge.t),
                         trn_height(mix(corner_uv[edge.first], corner_uv[edge.second], edge.t)));
        push = vec4(TRN_AT(corner_normal), trn_height(TRN_AT(corner_uv))) + edge.share * push;
        at_corner =
            mix(vec4(corner_normal[corner], corner_position[corner].w), at_corner, edge.share);
    }
    float closeness = max(4.0 * trn_weight(corner) - 3.0, 0.0);
    return closeness == 1.0 ? corner_push[corner]
                            : push + closeness * (corner_push[corner] - at_corner);
}

void main()
{
    TrnEdge edge = trn_nearest_edge();
    precise vec3 point = edge.on ? trn_point_on(edge) : trn_point_inside();
    precise vec4 push = vec4(0.0);
    if (TRN_DISPLACED)
        push = trn_push(edge);
    mat3x4 rows = mat3x4(instance_x, instance_y, instance_z);
    vec3 offset = trn_emit_position(rows, point, push);
#if TRN_SHADED
    vec3 at = gl_TessCoord;
    vec3 normal = mat3(corner_normal[0], corner_normal[1], corner_normal[2]) * (at * at) +
                  mat3(edge_normal[0].xyz, edge_normal[1].xyz, edge_normal[2].xyz) *
                      (at.yzx * at.zxy);
    trn_emit_shading(rows, corner_along_v[0].w, offset, TRN_AT(corner_uv), normal,
                     TRN_AT(corner_along_u), TRN_AT(corner_along_v).xyz);
#endif
#if TRN_DEBUG
    // For triangle size, debug.glsl takes each unit square to hold two.
    float segments = ceil(max(edge_normal[0].w, max(edge_normal[1].w, edge_normal[2].w)));
    trn_emit_debug(vec4(1.0), floor(log2(segments)),
                   gl_TessCoord.xy * (trn_debug.x == 5.0 ? 1.22 * segments : 4.0));
#endif
}
