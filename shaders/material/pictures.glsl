// Reads the layers' pictures, the crags and the grain, for one pixel.
//
// This runs for every pixel, so it counts its texture reads, its indexed uniforms, and its roots,
// logarithms and conversions, which a GPU does at an eighth of the speed of a product.

// Mipmaps blur a little more than they must.
const float TRN_SHARPENING = -0.415;

struct TrnPixel {
    vec3 point;   // As TerrainSurface.ground.
    float across; // Metres along its shorter side,
    float along;  // and its longer.
    float level;  // The mip level, with no anisotropy, of a picture that repeats once a metre.
};

TrnPixel trn_pixel_at(vec3 point, float range)
{
    vec3 dx = dFdx(trn_smooth_position), dy = dFdy(trn_smooth_position);
    float across = range * trn_pixel_sizes.x, along = sqrt(max(dot(dx, dx), dot(dy, dy)));
    return TrnPixel(point, across, along, log2(max(0.7 * across, 0.33 * along)) + trn_materials.variation.z);
}

struct TrnDetail {
    vec3 colour; // As a multiple of the layer's mean.
    float height;
    vec3 tilt; // To add to the normal.
    float roughness, openness;
};

vec2 trn_project(int axis, vec3 point)
{
    return vec2(axis == 0 ? point.z : point.x, axis == 1 ? point.z : -point.y);
}

vec3 trn_unproject(int axis, vec2 tilt)
{
    return vec3(axis == 0 ? 0.0 : tilt.x, axis == 1 ? 0.0 : -tilt.y, axis == 0 ? tilt.x : axis == 1 ? tilt.y : 0.0);
}

vec2 trn_decode_tilt(vec2 texel)
{
    return 2.0 * texel - 256.0 / 255.0;
}

// Anisotropy needs gradients. Explicit ones cost three times as much as the hardware's own, which
// hold wherever the pixel's neighbours read the same tap: that is what `steady` says.
TrnDetail trn_read_tap(int tap, TrnPixel pixel, bool steady)
{
    int axis = (tap >> 5) & 3;
    vec4 reading = trn_materials.readings[tap & 31];
    // 1 while the layer's repeats are large on screen, and 0 once its mean colour will do.
    float nearness = min(1.25 - 16.0 * pixel.across * reading.x, 1.0);
    vec3 at = vec3(trn_project(axis, pixel.point) * reading.x +
                       float(tap >> 7) * vec2(TRN_BAND_ACROSS, TRN_BAND_DOWN), reading.y);
    if (nearness <= 0.0)
        return TrnDetail(vec3(1.0), 0.5, vec3(0.0), reading.w, 1.0);

    float level = pixel.level + reading.z;
    vec4 surface = textureLod(trn_surfaces, at, level), colour;
    if (steady)
        colour = texture(trn_colours, at, TRN_SHARPENING);
    else
        colour = textureLod(trn_colours, at, level);
    vec2 tilt = trn_decode_tilt(surface.xy);
    colour.rgb *= trn_materials.gains[tap & 31].rgb;
    // Pits and grains, for when the picture is too close to be sharp.
    if (level < -1.0 && trn_materials.gains[tap & 31].w > 0.0) {
        vec4 grit = textureLod(trn_surfaces, vec3(8.0 * at.xy, TRN_HUMMOCKS_SLICE), level + 3.0);
        float strength = min(-1.0 - level, 1.0) * trn_materials.gains[tap & 31].w;
        tilt += 0.5 * strength * trn_decode_tilt(grit.xy);
        colour.rgb *= 1.0 + strength * (0.7 * grit.w - 0.35);
    }
    return TrnDetail(mix(vec3(1.0), colour.rgb, nearness), mix(0.5, colour.a, nearness),
                     trn_unproject(axis, nearness * tilt), mix(reading.w, surface.z, nearness),
                     mix(1.0, surface.w, nearness));
}

// The two taps, blended by height. Their colour is a multiple of the far one, which is the layers'
// mean by weight, times their variation.
TrnDetail trn_read_taps(TrnTaps taps, vec3 far, TrnPixel pixel, bool steady)
{
    TrnDetail a = trn_read_tap(taps.first, pixel, steady);
    if (taps.second == taps.first)
        return a;
    TrnDetail b = trn_read_tap(taps.second, pixel, false);
    float share = trn_share_by_height(taps.share, b.height - a.height);
    vec3 colour = mix(a.colour, b.colour, share);
    // Where the caches resolve a border, each layer gets its own colour back, as crisply as the
    // heights part them.
    float resolved = TRN_CACHED ? 1.5 - 25.0 * pixel.across : 1.0;
    if (resolved > 0.0 && ((taps.first ^ taps.second) & 31) != 0) {
        vec3 first = trn_materials.means[taps.first & 31].rgb, second = trn_materials.means[taps.second & 31].rgb;
        vec3 mean = max(mix(first, second, taps.share), 1e-4);
        // The far colour is coarser than the share, and may hold less grass or more. Variation runs
        // from red to blue, so a lean to green or purple is that error.
        float lean = (far.g + 1e-3) * (mean.r + mean.b + 1e-3) / ((mean.g + 1e-3) * (far.r + far.b + 1e-3));
        mean.g *= mix(1.0, clamp(lean, 0.75, 1.25), min(5.0 * taps.share, 1.0));
        vec3 own = mix(a.colour * first, b.colour * second, share) / mean;
        colour = mix(colour, own, min(resolved, 1.0));
    }
    return TrnDetail(colour, 0.0, mix(a.tilt, b.tilt, share), mix(a.roughness, b.roughness, share),
                     mix(a.openness, b.openness, share));
}

// What is larger than a layer's pictures and smaller than the map's samples.
struct TrnRuggedness {
    vec3 tilt;
    float height, tone; // From about -1 to 1.
};

// One picture at three scales, of which at most two show at any distance: the larger would be a blur
// at one's feet, and the finest would show its repeats from afar. The relief's ledges follow that.
TrnRuggedness trn_read_crags(vec3 normal, TrnPixel pixel)
{
    float repeats = trn_materials.land.x, slice = float(TRN_CRAGS_SLICE);
    float outer = clamp(1.0 - 60.0 * TRN_LEDGE_REPEATS * pixel.across, -1.0, 0.7);
    float middle = min(3000.0 * pixel.across * repeats - 0.2, 0.6);
    vec3 point = pixel.point;
    vec2 outer_scale = vec2(TRN_LEDGE_REPEATS, log2(TRN_LEDGE_REPEATS));
    if (outer < 0.0) {
        // This bends straight rows of repeats out of line, and itself repeats every 8,192 m.
        vec2 turns = point.x * vec2(3.0, 17.0) + point.z * vec2(7.0, -11.0);
        point += vec3(152.0, 19.0, 67.0) * sin(6.2831853 / 8192.0 * turns).xyy;
        outer_scale = vec2(repeats, trn_materials.variation.w);
    }
    vec3 axes = trn_axis_shares(normal.x, normal.y, normal.z).xyz;
    TrnRuggedness sum = TrnRuggedness(vec3(0.0), 0.0, 0.0);
    do {
        int axis = axes.y > 0.0 ? 1 : axes.x > 0.0 ? 0 : 2;
        float share = axis == 1 ? axes.y : axis == 0 ? axes.x : axes.z;
        axes = vec3(axis == 1 ? axes.x : 0.0, 0.0, axis == 2 ? 0.0 : axes.z);
        vec4 scales = abs(outer) * (textureLod(trn_surfaces, vec3(trn_project(axis, point) * outer_scale.x, slice),
                                               pixel.level + outer_scale.y) - 0.5);
        if (middle > 0.0)
            scales += middle * (textureLod(trn_surfaces, vec3(trn_project(axis, pixel.point) * (6.0 * repeats), slice),
                                           pixel.level + trn_materials.variation.w + log2(6.0)) - 0.5);
        scales *= 2.0 * share;
        sum = TrnRuggedness(sum.tilt + trn_unproject(axis, scales.xy), sum.height + scales.z, sum.tone + scales.w);
    } while (axes.x + axes.z > 0.0);
    return sum;
}

// Hummocks seen from above, at whichever scale gives texels of about a pixel. They keep gentle
// ground crisp where only the far cache colours it. Each channel is from -1 to 1.
vec4 trn_read_grain(TrnPixel pixel)
{
    // Each scale is four times the last. A float's exponent, less its lowest bit, picks one.
    float size = min(pixel.across * 1200.0, 32767.0);
    int period = floatBitsToInt(size) & 0x7F000000;
    float repeats = intBitsToFloat(0x7F000000 - period), onward = size * repeats * 0.625 - 1.5;
    float level = pixel.level + float(127 - (period >> 23));
    vec2 uv = pixel.point.xz * repeats;
    vec4 grain = textureLod(trn_surfaces, vec3(uv, TRN_HUMMOCKS_SLICE), level);
    if (onward > 0.0) {
        // Beyond this, a period would not divide 8,192 m.
        vec4 next = size > 8192.0 ? vec4(0.5) : textureLod(trn_surfaces, vec3(0.25 * uv, TRN_HUMMOCKS_SLICE), level - 2.0);
        grain = mix(grain, next, onward);
    }
    return 2.0 * grain - 1.0;
}
