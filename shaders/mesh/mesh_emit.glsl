// Finishes a mesh's vertex, for the evaluation shader and for the coarse mesh.

#if TRN_SHADED
TRN_LINK(1) out vec3 trn_mesh_normal;
TRN_LINK(2) out vec2 trn_mesh_uv;
TRN_LINK(3) out vec3 trn_curved_normal;
TRN_LINK(4) out vec3 trn_along_u;
TRN_LINK(5) out vec3 trn_along_v;
#endif

// `push` is a direction of any length, and how far to go. All is in the mesh's own space.
vec3 trn_emit_position(mat3x4 rows, vec3 position, vec4 push)
{
    if (TRN_DISPLACED)
        position += trn_unit_or_zero(push.xyz) * clamp(push.w, TRN_LOWEST, TRN_HIGHEST);
    vec3 offset = vec4(position, 1.0) * rows;
    trn_emit_offset(offset);
    return offset;
}

#if TRN_SHADED
// Differences for a vertex's normal span about this many pixels, whatever the triangles' size, so
// that neighbouring patches agree.
const float TRN_DIFFERENCE_PIXELS = 8.0;

void trn_emit_shading(mat3x4 rows, float stretch, vec3 offset, vec2 uv, vec3 normal, vec3 along_u,
                      vec3 along_v)
{
    mat3 linear = transpose(mat3(rows)) / stretch;
    mat3 turn = trn_cofactors(linear);
    turn *= sign(dot(turn[0], linear[0]));
    normal = trn_unit_or_zero(normal);
    trn_mesh_uv = uv;
    if (TRN_DISPLACED) {
        along_u -= normal * dot(normal, along_u);
        along_v -= normal * dot(normal, along_v);
        trn_curved_normal = turn * normal;
        trn_along_u = turn * along_u;
        trn_along_v = turn * along_v;
        float reach = TRN_DIFFERENCE_PIXELS * trn_distance(offset) / (trn_view_eye.w * stretch);
        float texels = reach * max(length(along_u), length(along_v)) * TRN_PICTURE_SIDE;
        vec2 slopes = textureLod(trn_mesh_slopes, uv, log2(max(texels / 2.0, 1.0))).xy;
        normal = trn_tilt(normal, along_u, along_v, slopes);
    }
    trn_mesh_normal = trn_unit_or_zero(turn * normal);
}
#endif
