// What a shading function is given; docs/shading.md is the reference.

struct TerrainSurface {
    vec3 position;
    vec3 normal;
    vec3 mesh_normal;
    vec3 ground;
    vec2 map_uv;
    bool is_mesh;
    vec2 mesh_uv;
};

void terrain_shade(TerrainSurface surface);

in vec3 trn_position;

float trn_curvature = 0.0;

vec3 terrain_to_host(vec3 direction)
{
    return TRN_Z_UP == 1 ? vec3(direction.x, -direction.z, direction.y) : direction;
}

vec3 terrain_to_map(vec3 direction)
{
    return TRN_Z_UP == 1 ? vec3(direction.x, direction.z, -direction.y) : direction;
}

float terrain_curvature()
{
    return trn_curvature;
}

// Nothing outside the picture, which reaches half a texel beyond its outer texels' centres.
vec4 trn_picture(int layer)
{
    if (trn_page_anchor[layer].z < 0)
        return vec4(0.0);
    vec2 place = trn_page_place(layer, trn_position);
    vec2 inset = min(place - trn_page_bounds[layer].xy, trn_page_bounds[layer].zw - place);
    return min(inset.x, inset.y) < -0.51 ? vec4(0.0) : trn_read_pages(layer, trn_position);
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
    surface.ground = trn_position + vec3(trn_ground.x, trn_scaling.z, trn_ground.y);
    vec4 bounds = trn_page_bounds[0];
    surface.map_uv = (trn_page_place(0, trn_position) - bounds.xy) / max(bounds.zw - bounds.xy, 0.5);
    surface.is_mesh = false;
    surface.mesh_uv = vec2(0.0);
    return surface;
}
