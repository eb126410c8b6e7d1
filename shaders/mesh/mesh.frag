// Refines a displaced mesh's normal for each pixel, so that lighting does not change with the
// triangles, and shades.

#if TRN_SHADED
in vec3 trn_mesh_normal;
in vec2 trn_mesh_uv;
#endif
#if TRN_SHADED && TRN_DISPLACED
in vec3 trn_curved_normal;
in vec3 trn_along_u;
in vec3 trn_along_v;
uniform sampler2D trn_mesh_slopes;
#endif

void main()
{
#if TRN_SHADED
    vec3 mesh_normal = trn_unit_or_zero(trn_mesh_normal);
    mesh_normal.y += float(mesh_normal == vec3(0.0));
    vec3 normal = mesh_normal;
#if TRN_DISPLACED && TRN_PIXEL_NORMALS
    normal = trn_tilt(trn_curved_normal, trn_along_u, trn_along_v,
                      texture(trn_mesh_slopes, trn_mesh_uv).xy);
    normal = normal == vec3(0.0) ? mesh_normal : normal;
#endif
    trn_smooth_normal = normal;
    TerrainSurface surface = trn_surface_of(normal, mesh_normal);
    surface.is_mesh = true;
    surface.mesh_uv = trn_mesh_uv;
    terrain_shade(surface);
#endif
}
