// Reads the layers' pictures, the crags and the grain, for one pixel.

uniform sampler2DArray trn_surfaces; // Normal, roughness and openness; or normal, height and tone.

// Mipmaps blur a little more than they must.
const float TRN_SHARPENING = -0.415;

struct TrnPixel {
    vec3 point;   // As TerrainSurface.ground.
    float across; // Metres along its shorter side,
    float along;  // and its longer.
};

struct TrnDetail {
    vec3 colour;
    float height;
    vec3 tilt; // To add to the normal.
    float roughness, openness;
};

vec2 trn_project(int axis, vec3 point)
{
    return vec2(axis == 0 ? point.z : point.x, axis == 1 ? point.z : -point.y);
}

vec3 trn_unproject(int axis, vec2 normal_texel)
{
    vec2 tilt = 2.0 * normal_texel - 256.0 / 255.0;
    return axis == 0 ? vec3(0.0, -tilt.y, tilt.x) : axis == 1 ? vec3(tilt.x, 0.0, tilt.y) : vec3(tilt.x, -tilt.y, 0.0);
}

// The mip level for a read with no anisotropy, of a picture that repeats once a metre.
float trn_mip_level(TrnPixel pixel)
{
    return log2(max(0.75 * pixel.across, 0.35 * pixel.along) * float(trn_materials.counts.y));
}

// 1 while a layer's repeats are large on screen, and 0 once its mean colour will do.
float trn_nearness(int layer, TrnPixel pixel)
{
    return clamp(1.25 - 16.0 * pixel.across * trn_materials.scales[layer].x, 0.0, 1.0);
}

// Explicit gradients cost three times as much as the hardware's own. Those hold wherever the pixel's
// neighbours read the same tap, which is what `steady` says.
TrnDetail trn_read_tap(int tap, TrnPixel pixel, bool steady)
{
    int layer = tap & 31, axis = (tap >> 5) & 3;
    vec4 mean = trn_materials.means[layer], gain = trn_materials.gains[layer];
    float nearness = trn_nearness(layer, pixel), repeats = trn_materials.scales[layer].x;
    vec3 at = vec3(trn_project(axis, pixel.point) * repeats +
                       float(tap >> 7) * vec2(TRN_BAND_ACROSS, TRN_BAND_DOWN), gain.w);
    vec4 colour = vec4(0.0), surface = vec4(0.0);
    if (nearness > 0.0 && steady) {
        colour = texture(trn_colours, at, TRN_SHARPENING);
        surface = texture(trn_surfaces, at, TRN_SHARPENING);
    } else if (nearness > 0.0) {
        float level = trn_mip_level(pixel) + log2(repeats);
        colour = textureLod(trn_colours, at, level);
        surface = textureLod(trn_surfaces, at, level);
    }
    return TrnDetail(mix(mean.rgb, colour.rgb * gain.rgb, nearness), mix(0.5, colour.a, nearness),
                     nearness * trn_unproject(axis, surface.xy), mix(mean.a, surface.z, nearness),
                     mix(1.0, surface.w, nearness));
}

// Blends the two taps by height, and leaves in `taps.share` what the second one got.
TrnDetail trn_read_taps(inout TrnTaps taps, TrnPixel pixel, bool steady)
{
    TrnDetail a = trn_read_tap(taps.first, pixel, steady);
    if (taps.second == taps.first)
        return a;
    TrnDetail b = trn_read_tap(taps.second, pixel, steady);
    float share = taps.share = trn_share_by_height(taps.share, b.height - a.height);
    return TrnDetail(mix(a.colour, b.colour, share), mix(a.height, b.height, share),
                     mix(a.tilt, b.tilt, share), mix(a.roughness, b.roughness, share),
                     mix(a.openness, b.openness, share));
}

// What is larger than a layer's pictures and smaller than the map's samples.
struct TrnRuggedness {
    vec3 tilt;
    float height, tone; // From about -1 to 1.
};

// Three scales of one picture. The finest is the one that the relief's ledges follow.
TrnRuggedness trn_read_crags(vec3 normal, TrnPixel pixel)
{
    vec3 axes = trn_axis_shares(normal.x, normal.y, normal.z).xyz;
    float repeats = trn_materials.land.x, level = trn_mip_level(pixel);
    // The largest would be a blur at one's feet, and the finest would show its repeats from afar.
    float large_share = clamp(1000.0 * pixel.across * repeats - 0.15, 0.0, 1.0);
    float finest_share = 0.7 * clamp(1.35 - 70.0 * TRN_LEDGE_REPEATS * pixel.across, 0.0, 1.0);
    // This bends straight rows of repeats out of line, and itself repeats every 8,192 m.
    vec3 bent = pixel.point + vec3(52.0, 9.0, 47.0) *
                sin(6.2831853 / 8192.0 * (pixel.point.x * vec2(3.0, 17.0) + pixel.point.z * vec2(7.0, -11.0))).xyy;
    TrnRuggedness sum = TrnRuggedness(vec3(0.0), 0.0, 0.0);
    do {
        int axis = axes.y > 0.0 ? 1 : axes.x > 0.0 ? 0 : 2;
        float share = axis == 1 ? axes.y : axis == 0 ? axes.x : axes.z;
        axes *= vec3(notEqual(ivec3(0, 1, 2), ivec3(axis)));
        vec2 uv = trn_project(axis, bent) * repeats;
        float slice = float(TRN_CRAGS_SLICE);
        vec4 scales = 0.6 * (textureLod(trn_surfaces, vec3(6.0 * uv, slice), level + log2(6.0 * repeats)) - 0.5);
        if (large_share > 0.0)
            scales += large_share * (textureLod(trn_surfaces, vec3(uv, slice), level + log2(repeats)) - 0.5);
        if (finest_share > 0.0)
            scales += finest_share *
                      (textureLod(trn_surfaces, vec3(trn_project(axis, pixel.point) * TRN_LEDGE_REPEATS, slice),
                                  level + log2(TRN_LEDGE_REPEATS)) - 0.5);
        sum.tilt += share * trn_unproject(axis, scales.xy + 0.5);
        sum.height += share * 2.0 * scales.z;
        sum.tone += share * 2.0 * scales.w;
    } while (axes.x + axes.y + axes.z > 0.0);
    return sum;
}

// Hummocks seen from above, at whichever scale gives texels of about a pixel. They keep the ground
// crisp where the far cache, or a picture close up, is magnified. Each channel is from -1 to 1.
vec4 trn_read_grain(TrnPixel pixel)
{
    float scale = max(0.5 * log2(pixel.across * 512.0) + 0.1, 0.0);
    float step = floor(scale), onward = max(scale - step - 0.65, 0.0) / 0.35;
    float level = trn_mip_level(pixel) - 2.0 * step;
    vec2 uv = pixel.point.xz * exp2(-2.0 * step - 1.0);
    vec4 grain = textureLod(trn_surfaces, vec3(uv, TRN_HUMMOCKS_SLICE), level - 1.0);
    if (onward > 0.0)
        grain = mix(grain, textureLod(trn_surfaces, vec3(0.25 * uv, TRN_HUMMOCKS_SLICE), level - 3.0), onward);
    // Beyond this, its period would not divide 8,192 m.
    return (2.0 * grain - 1.0) * clamp(6.65 - scale, 0.0, 1.0);
}
