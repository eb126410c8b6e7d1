// Haze, as docs/look.md defines it. It needs no uniforms, so a host's sky or sea can include it.

// The share of a colour that gets through. The density falls exponentially with height, so its
// integral along a ray has a closed form. `ends` are the heights of the ray's ends above the haze's
// base, in thicknesses.
vec3 trn_haze_clearness(float density, vec2 ends, float range)
{
    ends = max(ends, 0.0);
    vec2 thinning = exp(-ends);
    float rise = ends.y - ends.x;
    float mean = abs(rise) > 0.01 ? (thinning.x - thinning.y) / rise : thinning.x;
    return exp(-density * mean * range * vec3(0.62, 0.9, 1.45));
}

// What the haze itself looks like, along a ray whose cosine to the sun is `sunward`.
vec3 trn_haze_glow(vec3 haze_colour, vec3 sun_colour, float sunward)
{
    sunward = max(sunward, 0.0);
    sunward *= sunward;
    return haze_colour + 0.16 * sunward * sunward * sun_colour;
}
