// Refines a displaced mesh's normal for each pixel, so that lighting does not change with the
// triangles, and shades.

#if TRN_SHADED
TRN_LINK(1) in vec3 trn_mesh_normal;
TRN_LINK(2) in vec2 trn_mesh_uv;
TRN_LINK(3) in vec3 trn_curved_normal;
TRN_LINK(4) in vec3 trn_along_u;
TRN_LINK(5) in vec3 trn_along_v;
#endif

void main()
{
#if TRN_SHADED
    vec3 mesh_normal = trn_unit_or_zero(trn_mesh_normal);
    mesh_normal.y += float(mesh_normal == vec3(0.0));
    vec3 normal = mesh_normal;
    if (TRN_DISPLACED && TRN_PIXEL_NORMALS) {
        normal = trn_tilt(trn_curved_normal, trn_along_u, trn_along_v,
                          texture(trn_mesh_slopes, trn_mesh_uv).xy);
        normal = normal == vec3(0.0) ? mesh_normal : normal;
    }
    trn_smooth_normal = normal;
    TerrainSurface surface = trn_surface_of(normal, mesh_normal);
    surface.is_mesh = true;
    surface.mesh_uv = trn_mesh_uv;
    terrain_shade(surface);
#endif
}
