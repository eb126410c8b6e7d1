// Finishes a vertex, for the evaluation shader and for the vertex-only back end.

#if TRN_SHADED && !TRN_RELIEF
TRN_LINK(1) out vec3 trn_mesh_normal;
#endif
#if TRN_RELIEF
TRN_LINK(2) out vec3 trn_smooth_position;
#endif
#if TRN_SHADED && TRN_RELIEF
TRN_LINK(1) out vec3 trn_vertex_pages;
TRN_LINK(3) out vec4 trn_relief_tilt;
#endif

// Central differences of the displaced surface. All patches that share a vertex step as far as the
// coarsest of them does, so lighting has no seam.
vec3 trn_normal_at(TrnPatch own, ivec2 vertex)
{
    int coarser = trn_weight_at(own, vec2(vertex)) == 0.0 ? 1 : 0;
    if ((vertex & 3) == ivec2(0))
        coarser = (own.corners >> (vertex.x / 2 + vertex.y)) & 3;
    ivec2 rim = (trn_lattice.zw - own.origin + (1 << own.shift) - 1) >> own.shift;
    vertex = min(vertex, rim);

    ivec2 reach = ivec2(1 << coarser, 0);
    float detail = trn_detail_shading.y;
    vec3 along_x = trn_surface(own, vertex + reach, detail) -
                   trn_surface(own, vertex - reach, detail);
    vec3 along_z = trn_surface(own, vertex + reach.yx, detail) -
                   trn_surface(own, vertex - reach.yx, detail);
    return normalize(vec3(-along_x.y / along_x.x, 1.0, -along_z.y / along_z.z));
}

vec3 trn_snapped_vertex(TrnPatch own, inout ivec2 vertex)
{
    TrnMorph morph = trn_morph_of(own, vertex);
    vertex = morph.vertex;
    vec3 offset = trn_surface(own, vertex, 1.0);
    float at_full = offset.y;
    for (int source = 0; source < morph.sources; source++)
        offset.y += (trn_surface(own, trn_morph_source(morph, source), 1.0).y - at_full) * morph.share;
    if (morph.sources > 0)
        offset.xz = trn_morph_plan(own, morph);
    return offset;
}

// `place` runs from 0 to 4 along each side of the patch.
void trn_emit_vertex(uvec4 record, uint levels, vec2 place)
{
    TrnPatch own = trn_patch_of(record);
#if TRN_RELIEF
    TrnReliefVertex made = trn_relief_vertex(own, levels, place);
    vec3 offset = made.offset + made.push;
    trn_smooth_position = made.offset;
#else
    ivec2 vertex = ivec2(place + 0.5);
    vec3 offset;
    if (TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD) {
        offset = trn_sliding_vertex(own, place);
    } else {
        offset = trn_snapped_vertex(own, vertex);
        place = vec2(vertex);
    }
#endif
    trn_emit_offset(offset);
#if TRN_SHADED && TRN_RELIEF
    trn_vertex_pages = trn_read_pages(0, made.offset).xyz;
    vec2 slope = trn_edited_shape(trn_vertex_pages, trn_edits_at(made.offset, false)).xy;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    trn_relief_tilt = trn_relief_tilt_at(made.point, made.offset, normal);
#elif TRN_SHADED
    trn_mesh_normal = trn_normal_at(own, vertex);
#endif
#if TRN_DEBUG
#if TRN_RELIEF
    // For triangle size, debug.glsl takes each unit square to hold two.
    if (trn_debug.x == 5.0)
        place *= float(1 << (trn_segment_bits(levels, 4) - trn_segment_bits(levels, 5))) / 4.0;
#endif
    trn_emit_debug(own.edges / TRN_FULL, float(own.shift - trn_layout.x), place);
#endif
}
