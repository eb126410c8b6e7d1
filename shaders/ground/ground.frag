// Refines the mesh's normal from the slope pages, shades, and cuts holes.

#if TRN_SHADED
#if TRN_RELIEF
TRN_LINK(1) in vec3 trn_vertex_pages;
#else
TRN_LINK(1) in vec3 trn_mesh_normal;
#endif

void trn_shade_ground()
{
#if TRN_RELIEF
    // Near the eye the vertices are far closer than the pages' texels.
    vec3 read = trn_vertex_pages;
    if (trn_squared_distance(trn_smooth_position) > trn_pixel_sizes.z)
        read = trn_read_pages(0, trn_smooth_position).xyz;
#else
    vec3 mesh_normal = normalize(trn_mesh_normal);
    vec3 read = trn_read_pages(0, trn_smooth_position).xyz;
#endif
    TrnEdits edits = trn_edits_at(trn_smooth_position, false);
    vec3 shape = trn_edited_shape(read, edits);
    trn_curvature = shape.z;
    vec2 slope = shape.xy;
#if TRN_RELIEF
    vec3 mesh_normal = normalize(vec3(-trn_edited_shape(trn_vertex_pages, edits).xy, 1.0).xzy);
#endif
    if (TRN_DETAIL)
        slope += texture(trn_detail, trn_detail_uv(trn_smooth_position)).yz *
                 (edits.keep * trn_detail_strength(read.xy) * trn_detail_place.z * trn_detail_shading.y);
    vec3 normal = TRN_PIXEL_NORMALS ? normalize(vec3(-slope.x, 1.0, -slope.y)) : mesh_normal;
    trn_smooth_normal = normal;
#if TRN_RELIEF
    normal = normalize(normal + trn_relief_tilt.xyz);
    mesh_normal = normalize(mesh_normal + trn_relief_tilt.xyz);
#endif
    terrain_shade(trn_surface_of(normal, mesh_normal));
}
#endif

void main()
{
#if TRN_SHADED
    trn_shade_ground();
#endif
    // Last, as a discard would spoil the derivatives that shading takes.
    if (TRN_HOLES) {
        if (trn_is_hole(trn_smooth_position) || trn_is_cut(trn_smooth_position))
            discard;
    }
}
