// Terrain calls this for each fragment of ground, and it fills the G-buffer.

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 position;

uniform float snow_line;

void terrain_shade(TerrainSurface surface)
{
    float level = smoothstep(0.72, 0.86, surface.normal.y);
    vec3 colour = mix(vec3(0.42, 0.38, 0.34), vec3(0.3, 0.44, 0.18), level);
    colour = mix(colour, vec3(0.95), level * smoothstep(-20.0, 20.0, surface.ground.y - snow_line));

    // Faint squares of 2 m show the ground's shape. They fade before they would shimmer.
    vec2 squares = surface.ground.xz / 2.0;
    float sharp = 1.0 - smoothstep(0.1, 0.5, length(fwidth(squares)));
    colour *= 1.0 + 0.1 * sharp * (mod(floor(squares.x) + floor(squares.y), 2.0) - 0.5);

    albedo = vec4(colour, 1.0);
    normal = vec4(surface.normal, 0.0);
    position = vec4(surface.position, 1.0);
}
