// The overview map: paler with height, and lit from the north-west.

uniform vec2 height_range;
out vec4 picture;

void terrain_shade(TerrainSurface surface)
{
    float up = (surface.ground.y - height_range.x) / max(height_range.y - height_range.x, 1e-3);
    float light = 0.85 - 0.8 * (surface.normal.x + surface.normal.z);
    picture = vec4(mix(vec3(0.3, 0.48, 0.3), vec3(0.95, 0.87, 0.75), up) * clamp(light, 0.4, 1.2), 1.0);
}
