// Sun, sky, shadows and haze. Directions are in the map's axes, and colours are linear.

struct LookMaterial {
    vec3 colour;
    vec3 normal;
    float roughness;
    float openness; // The share of the sky that reaches it.
};

#if LOOK_SHADOWS
uniform highp sampler2DArrayShadow trn_shadow_maps;

float look_shadow_filtered(vec3 at, float cascade)
{
    vec4 tap = vec4(at.xy, cascade, at.z * trn_shadow_layout.z + trn_shadow_layout.w);
#if LOOK_HIGH_QUALITY
    vec4 texel = vec4(trn_shadow_layout.yy, 0.0, 0.0);
    return (texture(trn_shadow_maps, tap + texel * vec4(0.8, 0.21, 0.0, 0.0)) +
            texture(trn_shadow_maps, tap + texel * vec4(-0.59, 0.59, 0.0, 0.0)) +
            texture(trn_shadow_maps, tap + texel * vec4(-0.21, -0.8, 0.0, 0.0))) / 3.0;
#else
    return texture(trn_shadow_maps, tap);
#endif
}

// The finest cascade that holds a point. Constant indices make this cheaper than the loop below.
int look_first_cascade(vec3 position)
{
    int first = 3;
    for (int i = 2; i >= 0; --i) {
        vec2 off_centre = abs((trn_shadow_matrices[i] * vec4(position, 1.0)).xy - 0.5);
        first = max(off_centre.x, off_centre.y) < 0.5 ? i : first;
    }
    return min(first, int(trn_shadow_layout.x) - 1);
}

// The light that one cascade lets through, and its share: 1, falling to 0 on its rim.
vec2 look_read_cascade(TerrainSurface surface, int cascade)
{
    // In texels: clear of the filter's reach, and of the mesh's changes since the map was drawn.
    vec3 lift = 1.6 * terrain_to_map(surface.normal) + 1.5 * trn_sun.xyz;
    vec3 lifted = terrain_to_map(surface.position) + lift * trn_shadow_texels[cascade];
    vec3 at = (trn_shadow_matrices[cascade] * vec4(lifted, 1.0)).xyz;
    vec3 off_centre = abs(at - 0.5);
    float share = clamp((0.495 - max(off_centre.x, off_centre.y)) * 25.0, 0.0, 1.0);
    return vec2(look_shadow_filtered(at, float(cascade)), off_centre.z <= 0.5 ? share : 0.0);
}

// Most pixels need one cascade, which is read outside the loop so that nothing waits for it.
float look_sunlit(TerrainSurface surface)
{
    int cascade = look_first_cascade(terrain_to_map(surface.position));
    vec2 first = look_read_cascade(surface, cascade);
    float unknown = 1.0 - first.y, others = 0.0;
    while (unknown > 0.0 && ++cascade < int(trn_shadow_layout.x)) {
        vec2 next = look_read_cascade(surface, cascade);
        others += unknown * next.y * next.x;
        unknown *= 1.0 - next.y;
    }
    return first.x * first.y + others + unknown;
}
#else
float look_sunlit(TerrainSurface surface)
{
    return 1.0;
}
#endif

// `ray` is the unit direction from the eye.
vec3 look_lit(LookMaterial material, vec3 ray, float sunlit)
{
    float facing = max(dot(material.normal, trn_sun.xyz), 0.0);

    // GGX, with Kelemen and Szirmay-Kalos's visibility term and the reflectance of stone.
    vec3 between = trn_sun.xyz - ray;
    float length2 = max(dot(between, between), 0.25);
    float aligned = dot(material.normal, between);
    float spread = max(material.roughness * material.roughness, 0.04);
    spread *= spread;
    float lobe = min(aligned * aligned / length2, 1.0) * (spread - 1.0) + 1.0;
    float gloss = 0.03 * spread / (lobe * lobe * length2);

    // Below the horizon lies sunlit ground, which is warm.
    vec3 bounce = trn_sun_colour.rgb * vec3(0.16, 0.14, 0.1) * max(trn_sun.y, 0.0) +
                  0.15 * trn_sky_colour.rgb;
    // The sky is brighter on the sun's side, which keeps some relief in the shade.
    float sunward = dot(material.normal.xz, trn_sun.xz);
    vec3 ambient = mix(bounce, trn_sky_colour.rgb, max(0.4 + 0.6 * material.normal.y, 0.0)) *
                   (1.0 + 0.3 * sunward);
    float direct = facing * sunlit * (0.5 + 0.5 * material.openness);
    return material.colour * ambient * material.openness +
           (material.colour + gloss * material.openness) * trn_sun_colour.rgb * direct;
}

vec3 look_hazed(vec3 colour, vec3 ray, float range, float height)
{
    vec2 ends = (vec2(height, height - ray.y * range) - trn_haze.y) * trn_haze.z;
    return mix(trn_haze_glow(trn_haze_colour.rgb, trn_sun_colour.rgb, dot(ray, trn_sun.xyz)), colour,
               trn_haze_clearness(trn_haze.x, ends, range));
}
