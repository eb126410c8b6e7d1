// Resolves the ground's samples over sky and sea, maps the tones and encodes sRGB.
// It follows the library's srgb.glsl and haze.glsl, and picture.glsl, edges.glsl, sky.glsl and sea.glsl.

uniform float exposure, pixel_angle;

in vec3 view_ray;
out vec4 picture;

// A slight toe for contrast, and a long shoulder for snow and sky.
vec3 tone_mapped(vec3 light)
{
    vec3 x = exposure * light;
    vec3 above = 1.33 * x * (x + 0.042), below = x + 0.055;
    return above * inversesqrt(above * above + below * below);
}

// Other looks arrive in sRGB already, so for them it is the sky that is encoded.
vec3 as_stored(vec3 light)
{
    return PHOTOGRAPHIC == 1 ? light : trn_to_srgb(tone_mapped(light));
}

// One sample of the ground, and the share of the pixel that it stands for.
struct Tap {
    vec3 colour;
    float nearness, share;
};

Tap tap_at(ivec2 pixel, int sample_index, float share)
{
    return Tap(colour_at(pixel, sample_index), nearness_at(pixel, sample_index), share);
}

#if SAMPLES == 1 && PHOTOGRAPHIC
const int TAPS = 2;

void read_taps(ivec2 pixel, out Tap taps[TAPS])
{
    vec4 around;
    float nearness = read_cross(around);
    taps[0] = Tap(colour_at(pixel, 0), nearness, 1.0);
    taps[1] = Tap(vec3(0.0), 1.0, 0.0);
    vec3 edge = find_edge(pixel, nearness, around);
    if (edge.z > 0.0) {
        taps[0].share -= edge.z;
        taps[1] = tap_at(clamp(pixel + ivec2(edge.xy), ivec2(0), last_pixel), 0, edge.z);
    }
}
#else
const int TAPS = SAMPLES;

void read_taps(ivec2 pixel, out Tap taps[TAPS])
{
    for (int i = 0; i < TAPS; ++i)
        taps[i] = tap_at(pixel, i, 1.0 / float(TAPS));
}
#endif

void main()
{
    Tap taps[TAPS];
    read_taps(ivec2(gl_FragCoord.xy), taps);
    vec3 colour = vec3(0.0), backdrop = vec3(0.0);
    bool bare = false;
    for (int i = 0; i < TAPS; ++i)
        bare = bare || taps[i].nearness <= 0.0;
    if (bare)
        backdrop = as_stored(sky(normalize(view_ray), pixel_angle));

#if SEA
    vec3 ray = normalize(view_ray);
    Sea sea = trace_sea(ray);
    sea.colour = as_stored(sea.colour);
#endif
    for (int i = 0; i < TAPS; ++i) {
        vec3 seen = taps[i].nearness > 0.0 ? taps[i].colour : backdrop;
#if SEA
        float range = length(view_ray) * depth_of(taps[i].nearness);
        if (taps[i].share > 0.0)
            seen = max(through_sea(sea, ray, seen, range), 0.0);
#endif
        colour += taps[i].share * seen;
    }

#if PHOTOGRAPHIC
    // Jimenez's interleaved gradient noise hides the bands in the sky.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    colour = trn_to_srgb(tone_mapped(colour)) + (dither - 0.5) / 255.0;
#endif
    picture = vec4(colour, 1.0);
}
