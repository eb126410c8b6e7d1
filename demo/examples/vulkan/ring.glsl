// The built-in look, with a ring of light on the ground and on whatever grows there.
// terrain_add_shading compiles this when the game is built.

layout(push_constant) uniform Ring {
    vec4 ring; // Its middle, from the eye, and its radius.
};
layout(location = 0) out vec4 colour;

void terrain_shade(TerrainSurface surface)
{
    TerrainMaterial material = terrain_material(surface);
    vec3 lit = terrain_lit(material, surface, terrain_shadow(surface));
    float off_ring = abs(distance(surface.position.xz, ring.xz) - ring.w);
    float glow = 1.0 - smoothstep(0.2, 0.6, off_ring);
    colour = vec4(terrain_haze(mix(lit, vec3(1.0, 0.02, 0.6), glow), surface), 1.0);
}
