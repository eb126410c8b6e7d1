// Terrain calls this for each fragment of ground. It stores the built-in material, with a scorch
// mark on it, for the torches to light.

layout(location = 0) out vec4 albedo;   // And the occlusion.
layout(location = 1) out vec4 normal;   // And the roughness.
layout(location = 2) out vec4 position; // From the eye.
layout(location = 3) out vec4 daylight; // What the sun, the sky and the haze give.

uniform vec4 scorch; // Its middle, from the eye, and its radius.

void terrain_shade(TerrainSurface surface)
{
    TerrainMaterial material = terrain_material(surface);

    // A decal changes the material before it is lit. Soot reaches farther in the crevices.
    float reach = distance(surface.position, scorch.xyz) / scorch.w;
    float soot = 1.0 - smoothstep(0.6, 1.0, reach - 0.5 * (1.0 - material.occlusion));
    material.albedo *= 1.0 - 0.95 * soot;
    material.roughness = mix(material.roughness, 1.0, soot);

    albedo = vec4(material.albedo, material.occlusion);
    normal = vec4(material.normal, material.roughness);
    position = vec4(surface.position, 1.0);
    daylight = vec4(terrain_haze(terrain_lit(material, surface, terrain_shadow(surface)), surface), 1.0);
}
