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

// Where a point lies in a cascade. It holds the point if `w` is below about a half.
vec4 trn_place_in_cascade(vec3 position, vec3 lift, int cascade)
{
    vec3 at = (trn_shadow_matrices[cascade] * vec4(position + lift * trn_shadow_texels[cascade], 1.0)).xyz;
    vec3 off_centre = abs(at - 0.5);
    return vec4(at, max(max(off_centre.x, off_centre.y), 0.5 * step(0.5, off_centre.z)));
}

float terrain_shadow(TerrainSurface surface)
{
    if (!TRN_SHADOWS)
        return 1.0;
    vec3 position = terrain_to_map(surface.position);
    // In texels: clear of the filter's reach, and of the mesh's changes since the map was drawn.
    vec3 lift = 1.6 * terrain_to_map(surface.normal) + 1.5 * trn_sun.xyz;
    // Neighbouring pixels leave a cascade at different places, which blends it into the next without
    // reading both. The indices are constants, as indexing uniforms by pixel is slow.
    float rim = 0.495 - 0.025 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    float layer = trn_shadow_layers.x;
    vec4 at = trn_place_in_cascade(position, lift, 0);
    if (at.w > rim) {
        layer = trn_shadow_layers.y;
        at = trn_place_in_cascade(position, lift, 1);
        if (at.w > rim) {
            layer = trn_shadow_layers.z;
            at = trn_place_in_cascade(position, lift, 2);
            if (at.w > rim) {
                layer = trn_shadow_layers.w;
                at = trn_place_in_cascade(position, lift, 3);
            }
        }
    }
    vec4 tap = vec4(at.xy, layer, at.z * trn_shadow_layout.z + trn_shadow_layout.w);
    vec4 aside = trn_shadow_layout.y * vec4(0.45, 0.45, 0.0, 0.0);
    float sunlit;
    if (TRN_HIGH_QUALITY)
        sunlit = 0.5 * (TRN_READ_SHADOW(tap + aside) + TRN_READ_SHADOW(tap - aside));
    else
        sunlit = TRN_READ_SHADOW(tap);
    return at.w > rim ? 1.0 : sunlit;
}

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
    float lobe = min(aligned * aligned, length2) * (spread - 1.0) + length2;
    float gloss = 0.03 * spread * length2 / (lobe * lobe);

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
