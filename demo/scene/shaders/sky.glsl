// The sky, in the colours of terrain_light, so that distant ground fades into it.

uniform vec3 sun, sun_colour, sky_colour, haze_colour;
uniform sampler2D noise;

const float NOISE_SIDE = 256.0; // As in finish.c.

vec3 horizon_towards(vec3 ray)
{
    return trn_haze_glow(haze_colour, sun_colour, dot(ray, sun));
}

vec3 clear_sky(vec3 ray)
{
    vec3 horizon = horizon_towards(ray);
    // Beyond the map's rim there is only haze.
    if (ray.y < 0.0)
        return horizon * mix(vec3(1.0), vec3(0.42, 0.47, 0.52), smoothstep(0.0, 0.9, -ray.y));
    vec3 zenith = sky_colour * vec3(0.125, 0.28, 0.57);
    float glow = exp2(60.0 * (dot(ray, sun) - 1.0));
    return mix(zenith, horizon, exp2(-ray.y * vec3(5.2, 4.2, 2.9))) + 0.22 * glow * sun_colour;
}

// `pixel` is the angle that one spans.
vec3 sky(vec3 ray, float pixel)
{
    float sunward = dot(ray, sun);
    vec3 colour = clear_sky(ray);
#if PHOTOGRAPHIC
    colour += 8.0 * sun_colour * smoothstep(0.99992, 0.99997, sunward) * step(0.0, ray.y);
    const mat2 streaks = mat2(2.7, 1.9, -3.1, 5.3);
    // The layer of cloud curves away like the Earth.
    float reach = 1.0 / (abs(ray.y) + 0.13);
    vec2 at = 0.17 * reach * ray.xz;
    float level = log2(0.17 * reach * reach * pixel * NOISE_SIDE);
    float broad = textureLod(noise, at, level).x;
    float fine = textureLod(noise, streaks * at + 0.2 * broad, level + 2.3).x;
    float density = broad + 0.4 * fine;
    float lit = 0.3 + 0.25 * max(sunward, 0.0) - 0.3 * max(density, 0.0);
    float cover = 0.85 * smoothstep(0.0, 0.36, density) * smoothstep(0.0, 0.16, ray.y);
    colour = mix(colour, 0.62 * haze_colour + lit * sun_colour, cover);
#endif
    return colour;
}
