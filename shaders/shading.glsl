// What a shading function is given; docs/shading.md is the reference.

struct TerrainSurface {
    vec3 position;
    vec3 normal;
    vec3 mesh_normal;
    vec3 ground;
    vec2 map_uv;
    bool is_mesh;
    vec2 mesh_uv;
    bool is_plant;
    vec3 plant_colour;
};

struct TerrainMaterial {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float occlusion;
    ivec4 layers;
    vec4 weights;
};

void terrain_shade(TerrainSurface surface);

TRN_LINK(0) in vec3 trn_position;
// Where the point would be without relief, and what relief adds to its normal. Pages and pictures go
// by the first, so that they move with the surface.
#if TRN_RELIEF
TRN_LINK(2) in vec3 trn_smooth_position;
#else
#define trn_smooth_position trn_position
#endif
#if TRN_RELIEF && TRN_SHADED
TRN_LINK(3) in vec4 trn_relief_tilt;
#else
const vec4 trn_relief_tilt = vec4(0.0);
#endif

float trn_curvature = 0.0;
vec3 trn_smooth_normal = vec3(0.0, 1.0, 0.0);

vec3 terrain_to_host(vec3 direction)
{
    return TRN_Z_UP ? vec3(direction.x, -direction.z, direction.y) : direction;
}

vec3 terrain_to_map(vec3 direction)
{
    return TRN_Z_UP ? vec3(direction.x, direction.z, -direction.y) : direction;
}

float terrain_curvature()
{
    return trn_curvature;
}

vec4 trn_picture(int layer)
{
    return trn_picture_covers(layer, trn_smooth_position) ? trn_read_pages(layer, trn_smooth_position) : vec4(0.0);
}

vec4 terrain_imagery()
{
    vec4 read = trn_picture(1);
    return vec4(trn_from_srgb(read.rgb), read.a);
}

vec4 terrain_splat(int which)
{
    return trn_picture(which == 0 ? 2 : 3);
}

// Normals are in the map's axes.
TerrainSurface trn_surface_of(vec3 normal, vec3 mesh_normal)
{
    TerrainSurface surface;
    surface.position = terrain_to_host(trn_position - trn_pass_eye.xyz);
    surface.normal = terrain_to_host(normal);
    surface.mesh_normal = terrain_to_host(mesh_normal);
    surface.ground = trn_smooth_position + vec3(trn_ground.x, trn_scaling.z, trn_ground.y);
    vec4 bounds = trn_page_bounds[0];
    surface.map_uv = (trn_page_place(0, trn_smooth_position) - bounds.xy) / max(bounds.zw - bounds.xy, 0.5);
    surface.is_mesh = false;
    surface.mesh_uv = vec2(0.0);
    surface.is_plant = false;
    surface.plant_colour = vec3(0.0);
    return surface;
}
