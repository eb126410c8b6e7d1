// Terrain calls this for each fragment of ground or of a plant, and it fills the G-buffer.

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 position;

uniform float wetness;

void terrain_shade(TerrainSurface surface)
{
    // The built-in material brings the road's paint and the craters' scorch marks with it.
    TerrainMaterial material = terrain_material(surface);
    vec3 colour = material.albedo * material.occlusion * (1.0 - 0.4 * wetness);
    albedo = vec4(pow(colour, vec3(1.0 / 2.2)), 1.0);
    normal = vec4(material.normal, 0.0);
    position = vec4(surface.position, 1.0);
}
