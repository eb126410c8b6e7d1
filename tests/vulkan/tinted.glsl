// The built-in look, with a colour from each of the host's sets and from its push constants.
layout(set = 1, binding = 0) uniform Gain { vec4 gain; };
layout(set = 2, binding = 0) uniform Offset { vec4 offset; };
layout(push_constant) uniform Meshes { vec4 mesh_colour; };
layout(location = 0) out vec4 colour;

void terrain_shade(TerrainSurface surface)
{
    TerrainMaterial material = terrain_material(surface);
    vec3 lit = terrain_lit(material, surface, terrain_shadow(surface));
    colour = gain * vec4(terrain_haze(lit, surface), 1.0) + offset;
    if (surface.is_mesh && !surface.is_plant)
        colour += mesh_colour;
}
