// The built-in light on plants. Models use it for each vertex, and impostors for each pixel.

float trn_read_shadow(vec4 tap)
{
    return tap.z < -0.5 ? 1.0 : TRN_READ_SHADOW(tap);
}

// `rise` is the normal's y.
vec3 trn_sky_on_plant(float rise)
{
    return trn_sky_colour.rgb * (0.6 + 0.4 * rise) + trn_bounce_colour.rgb * (0.8 - 0.15 * rise);
}

// `facing` is the cosine between the normal and the sun. Light spreads round a crown of leaves.
float trn_sun_on_plant(float facing, float leaf, float backlight)
{
    return mix(max(facing, 0.0), max(0.65 * facing + 0.25, 0.0) + backlight, leaf);
}
