// Sun, sky, shadows and haze. Colours are linear.

vec3 terrain_sun_direction()
{
    return terrain_to_host(trn_sun.xyz);
}

vec3 terrain_sun_colour()
{
    return trn_sun_colour.rgb;
}

vec3 terrain_sky_colour()
{
    return trn_sky_colour.rgb;
}

#if TRN_SHADOWS
uniform sampler2DArrayShadow trn_shadow_maps;

float trn_filter_shadow(vec3 at, float cascade)
{
    vec4 tap = vec4(at.xy, cascade, at.z * trn_shadow_layout.z + trn_shadow_layout.w);
#if TRN_HIGH_QUALITY
    vec4 texel = vec4(trn_shadow_layout.yy, 0.0, 0.0);
    return (texture(trn_shadow_maps, tap + texel * vec4(0.8, 0.21, 0.0, 0.0)) +
            texture(trn_shadow_maps, tap + texel * vec4(-0.59, 0.59, 0.0, 0.0)) +
            texture(trn_shadow_maps, tap + texel * vec4(-0.21, -0.8, 0.0, 0.0))) / 3.0;
#else
    return texture(trn_shadow_maps, tap);
#endif
}

// The finest cascade that holds a point. Constant indices make this cheaper than the loop below.
int trn_first_cascade(vec3 position)
{
    int first = 3;
    for (int i = 2; i >= 0; --i) {
        vec2 off_centre = abs((trn_shadow_matrices[i] * vec4(position, 1.0)).xy - 0.5);
        first = max(off_centre.x, off_centre.y) < 0.5 ? i : first;
    }
    return min(first, int(trn_shadow_layout.x) - 1);
}

// The light that one cascade lets through, and its share: 1, falling to 0 on its rim.
vec2 trn_read_cascade(vec3 position, vec3 lift, int cascade)
{
    vec3 at = (trn_shadow_matrices[cascade] * vec4(position + lift * trn_shadow_texels[cascade], 1.0)).xyz;
    vec3 off_centre = abs(at - 0.5);
    float share = clamp((0.495 - max(off_centre.x, off_centre.y)) * 25.0, 0.0, 1.0);
    return vec2(trn_filter_shadow(at, float(cascade)), off_centre.z <= 0.5 ? share : 0.0);
}

// Most pixels need one cascade, which is read outside the loop so that nothing waits for it.
float terrain_shadow(TerrainSurface surface)
{
    vec3 position = terrain_to_map(surface.position);
    // In texels: clear of the filter's reach, and of the mesh's changes since the map was drawn.
    vec3 lift = 1.6 * terrain_to_map(surface.normal) + 1.5 * trn_sun.xyz;
    int cascade = trn_first_cascade(position);
    vec2 first = trn_read_cascade(position, lift, cascade);
    float unknown = 1.0 - first.y, others = 0.0;
    while (unknown > 0.0 && ++cascade < int(trn_shadow_layout.x)) {
        vec2 next = trn_read_cascade(position, lift, cascade);
        others += unknown * next.y * next.x;
        unknown *= 1.0 - next.y;
    }
    return first.x * first.y + others + unknown;
}
#else
float terrain_shadow(TerrainSurface surface)
{
    return 1.0;
}
#endif

// `normal`, and the unit `ray` from the eye, are in the map's axes. `openness` is the share of the
// sky that reaches the point.
vec3 trn_lit(vec3 albedo, vec3 normal, float roughness, float openness, vec3 ray, float sunlit)
{
    float facing = max(dot(normal, trn_sun.xyz), 0.0);

    // GGX, with Kelemen and Szirmay-Kalos's visibility term and the reflectance of stone.
    vec3 between = trn_sun.xyz - ray;
    float length2 = max(dot(between, between), 0.25);
    float aligned = dot(normal, between);
    float spread = max(roughness * roughness, 0.04);
    spread *= spread;
    float lobe = min(aligned * aligned / length2, 1.0) * (spread - 1.0) + 1.0;
    float gloss = 0.03 * spread / (lobe * lobe * length2);

    // The sky is brighter on the sun's side, and sunlit slopes throw their light from the other.
    // Both keep the shape of the ground readable in shade.
    float sunward = dot(normal.xz, trn_sun.xz);
    vec3 ambient = trn_sky_colour.rgb * max(0.45 + 0.55 * normal.y, 0.15) * (1.0 + 0.35 * sunward) +
                   trn_bounce_colour.rgb * (1.0 - 0.35 * normal.y - 0.2 * sunward);
    // A crevice sees only a cone of sky, and so loses a glancing sun first. Those shadows are too
    // small for any shadow map (Brinck and Maximov, "The Technical Art of Uncharted 4", 2016).
    float direct = facing * sunlit * clamp(facing + 2.0 * openness * openness - 0.8, 0.0, 1.0);
    return albedo * ambient * openness + (albedo + gloss * openness) * trn_sun_colour.rgb * direct;
}

vec3 terrain_haze(vec3 colour, TerrainSurface surface)
{
    vec3 position = terrain_to_map(surface.position);
    float range = max(length(position), 1e-6), eye = trn_pass_eye.y + trn_scaling.z;
    vec2 ends = (vec2(eye + position.y, eye) - trn_haze.y) * trn_haze.z;
    vec3 glow = trn_haze_glow(trn_haze_colour.rgb, trn_sun_colour.rgb, dot(position, trn_sun.xyz) / range);
    return mix(glow, colour, trn_haze_clearness(trn_haze.x, ends, range));
}
