// A level sea without end. It is traced against the depth buffer, so it needs no mesh.

uniform vec3 eye_over_sea; // x and z wrap, as the waves do.
uniform vec3 haze;         // Density at its base, the eye's height over that, and thickness.
uniform float seconds;

const vec3 ABSORPTION = vec3(0.34, 0.085, 0.06); // Per metre.

struct Sea {
    float range;  // To the surface; huge if the ray misses it.
    vec3 colour;  // Over deep water.
    vec3 through; // The share of the picture that comes from below the surface.
    float foam;
};

vec3 deep_water()
{
    return vec3(0.003, 0.02, 0.028) * (sky_colour + sun_colour * max(sun.y, 0.0));
}

vec2 wave_train(vec2 uv)
{
    return vec2(texture(noise, uv).x, texture(noise, uv + 0.37).x);
}

// Ripples run across a swell, and gusts roughen both. Every period divides 8192 m, and 8192 s.
vec2 wave_slope(vec2 at)
{
    vec2 gusts = wave_train(mat2(3.0, 1.0, -1.0, 2.0) * at / 8192.0);
    vec2 swell = wave_train(mat2(37.0, 31.0, -13.0, 58.0) * (at + seconds) / 8192.0 + gusts);
    vec2 ripples = wave_train(mat2(431.0, -290.0, 210.0, 797.0) * (at - seconds) / 8192.0 + swell);
    return (0.25 * swell + 0.4 * ripples) * max(0.8 + 2.0 * gusts.x, 0.2);
}

Sea trace_sea(vec3 ray)
{
    bool hit = eye_over_sea.y * ray.y < 0.0;
    float range = abs(eye_over_sea.y) / max(abs(ray.y), 1e-6);
    vec2 slope = wave_slope(eye_over_sea.xz + ray.xz * range) / (1.0 + range / 1500.0);
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);
    // Waves too small to see still tilt the surface: it mirrors less, and spreads the sun's glint.
    float unseen = range / (range + 400.0);
    float fresnel = 0.04 + 0.96 * pow(clamp(1.0 + dot(ray, normal) - 0.08 * unseen, 0.0, 1.0), 4.0);
    float sharpness = mix(900.0, 45.0, unseen);
    vec3 glint = sun_colour * 0.12 * sharpness * exp2(sharpness * (dot(mirrored, sun) - 1.0));
    vec3 above = clear_sky(normalize(mirrored + vec3(0.0, 0.15 * unseen, 0.0))) + glint;
    if (PHOTOGRAPHIC == 1 && hit) {
        // At full strength the waves would break the shore into single pixels.
        vec3 calm = vec3(ray.x, -ray.y, ray.z);
        vec4 shore = mirrored_ground(ray * range, mix(calm, mirrored, 0.35));
        above = mix(above, shore.rgb, shore.a);
    }

    vec3 clear = trn_haze_clearness(haze.x, vec2(haze.y, haze.y - eye_over_sea.y) / haze.z, range);
    vec3 colour = mix(horizon_towards(ray), mix(deep_water(), above, fresnel), clear);
    return Sea(hit ? range : 1e30, colour, clear * (1.0 - fresnel),
               (1.0 - unseen) * smoothstep(-0.05, 0.12, slope.x));
}

// `behind` is what lies at `range` along the ray: ground, or sky at infinity.
vec3 through_sea(Sea sea, vec3 ray, vec3 behind, float range)
{
    if (eye_over_sea.y < 0.0)
        return mix(2.0 * deep_water(), behind, exp(-0.5 * ABSORPTION * min(range, sea.range)));
    // Maps often hold their sea as ground exactly at its level, so the water stands a bit higher.
    float depth = (range - sea.range) * -ray.y + 1e-4 * sea.range;
    if (ray.y >= 0.0 || depth <= 0.0)
        return behind;
    float path = 2.0 * depth + min(0.01 * sea.range * depth, 12.0);
    vec3 bed = exp(-ABSORPTION * path) * (0.6 * behind - deep_water());
    vec3 colour = sea.colour + sea.through * bed;
    vec3 surf = 0.6 * (sky_colour + sun_colour * max(sun.y, 0.0));
    colour = mix(colour, surf, sea.foam * 0.7 * clamp(1.0 - depth / 0.35, 0.0, 1.0));
    return mix(behind, colour, min(depth / 0.04, 1.0));
}
