// What is larger than a layer's texture and smaller than the map's samples: noise, hummocks, crags,
// strata and woods.

uniform highp sampler2DArray trn_noises; // Variation, crags and hummocks.
// Repeats a metre of the crags and of the largest layer; 1 / an altitude's edge; the meshes' layer.

// Each channel has a mean of 0 and a deviation of 1: two noises, clumps, and a finer noise.
struct LookVariation {
    vec4 large, medium, small;
    vec4 hummocks; // Tilt along x and z, height and tone, each from -1 to 1.
};

struct LookCrags {
    vec3 tilt;
    float height, tone; // From about -1 to 1.
};

const float LOOK_NOISE_SIDE = 512.0; // As in render/look/field.h.

vec4 look_noise(vec2 uv, float strength)
{
    return (6.0 * strength) * texture(trn_noises, vec3(uv, 0.0), log2(LOOK_SHARPNESS)) -
           3.0 * strength;
}

// Bends straight rows of repeats out of line. It repeats every 8192 itself.
vec3 look_bend(vec3 point)
{
    vec2 turn = 6.2831853 / 8192.0 * point.xz;
    vec4 waves = sin(turn.x * vec4(3.0, 8.0, -17.0, 29.0) + turn.y * vec4(7.0, -5.0, 23.0, 14.0));
    return point + vec3(52.0, 0.0, 47.0) * waves.xxy + vec3(11.0, 7.0, 10.0) * waves.zzw;
}

// A scale fades out before enough of its repeats fit on the screen for the eye to find them.
float look_presence(float period, float pixel)
{
    return clamp(1.35 - pixel * (70.0 / period), 0.0, 1.0);
}

// The scales are turned against each other by whole numbers, so their periods still divide 8192.
// The two largest need no such precision, and go by the place on the map.
LookVariation look_variation(TerrainSurface surface, vec3 bent, float pixel, float span)
{
    vec2 place = surface.map_uv * trn_extent.xy;
    vec2 winding = place + 1900.0 * sin(place.yx / 5100.0 + place / vec2(13000.0, -9700.0));
    LookVariation noise;
    vec4 widest = textureLod(trn_noises, vec3(place * trn_extent.w + 0.4, 0.0),
                             log2(span * trn_extent.w * LOOK_NOISE_SIDE));
    noise.large = look_noise(mat2(0.8, 0.6, -0.6, 0.8) / 7300.0 * winding,
                             0.8 * look_presence(7300.0, pixel)) +
                  3.3 * widest - 1.65;
    noise.medium = noise.small = noise.hummocks = vec4(0.0);
    // Only a pixel on the rim of a branch can get false gradients, and it takes next to nothing.
    float medium_presence = look_presence(570.0, pixel);
    if (medium_presence > 0.0)
        noise.medium = look_noise(mat2(13.0, -6.0, 6.0, 13.0) / 8192.0 * bent.xz, medium_presence);
    float presence = look_presence(44.0, pixel);
    if (presence > 0.0) {
        noise.small = look_noise(mat2(97.0, 160.0, -160.0, 97.0) / 8192.0 * bent.xz, presence);
        vec3 at = vec3(bent.xz * (229.0 / 8192.0), 2.0);
        noise.hummocks = (2.0 * texture(trn_noises, at, log2(LOOK_SHARPNESS)) - 1.0) *
                         presence * clamp(0.9 + 0.3 * noise.medium.w, 0.2, 1.5);
    }
    return noise;
}

// Mip levels are far cheaper than gradients, and cliffs seldom need anisotropy.
LookCrags look_crags(vec3 shares, vec3 bent, float pixel, float span)
{
    LookCrags sum = LookCrags(vec3(0.0), 0.0, 0.0);
    // The larger scale would be a blur at one's feet.
    float large_share = 0.3 + 0.7 * smoothstep(0.0, 0.002, pixel * trn_land.x);
    float finest_share = 0.55 * look_presence(1.0 / 37.0, pixel * trn_land.x);
    float level = log2(span * trn_land.x * LOOK_NOISE_SIDE);
    do {
        LookPlane plane = look_next_plane(shares);
        vec2 uv = look_project(plane, bent) * trn_land.x;
        vec4 large = textureLod(trn_noises, vec3(uv, 1.0), level);
        vec4 small = textureLod(trn_noises, vec3(7.0 * uv, 1.0), level + log2(7.0));
        vec4 scales = large_share * large + 0.65 * small - 0.5 * (large_share + 0.65);
        float height = 2.0 * large.z + 1.2 * small.z - 1.6;
        if (finest_share > 0.0) {
            vec4 finest = textureLod(trn_noises, vec3(37.0 * uv, 1.0), level + log2(37.0)) - 0.5;
            scales += finest_share * finest;
            height += 1.2 * finest_share * finest.z;
        }
        sum.tilt += plane.share * look_tilt(plane, scales.xy + 0.5);
        sum.height += plane.share * height;
        sum.tone += plane.share * 2.0 * scales.w;
    } while (look_has_plane(shares));
    return sum;
}

// Pits and grains, for when a texture is too close to be sharp: a tilt, and a tone.
vec4 look_grit(LookPlace place, float pixel)
{
    float presence = 1.0 - pixel / 0.025;
    if (presence <= 0.0)
        return vec4(0.0);
    LookPlane plane = look_next_plane(place.planes);
    vec4 texel = textureGrad(trn_noises, vec3(0.625 * look_project(plane, place.point), 2.0),
                             0.625 * look_project(plane, place.dx),
                             0.625 * look_project(plane, place.dy));
    return presence * vec4(look_tilt(plane, texel.xy), 2.0 * texel.w - 1.0);
}

// The angle of a slope, to within 0.04 degrees, for a third of the cost of atan.
float look_degrees(float rise, float run)
{
    float t = (rise - run) / (rise + run); // The tangent of what it has over 45 degrees.
    return 45.0 + t * (57.03 + t * t * (4.545 * t * t - 16.54));
}

LookSite look_site(TerrainSurface surface, vec3 normal, float pixel, float curvature,
                   LookVariation noise, LookCrags crags)
{
    // Coarse samples flatten the ground; this keeps cliffs bare from far away.
    float coarseness = 1.0 + 0.05 * clamp(log2(max(trn_extent.z, pixel) / 8.0), 0.0, 5.0);
    float slope = look_degrees(coarseness * length(normal.xz), abs(normal.y));

    LookSite site;
    site.slope = slope * (1.0 + 0.16 * crags.height + 0.04 * noise.medium.x +
                          0.015 * noise.small.y + 0.16 * noise.hummocks.z);
    site.altitude = surface.ground.y + (0.5 * noise.large.y + 0.2 * noise.medium.y) / trn_land.z;
    site.per_degree = 1.0 / (3.5 + fwidth(slope));
    site.per_metre = trn_land.z;
    site.hollow = clamp(-curvature - 0.35 * crags.height * min(slope / 25.0, 1.0), -1.0, 1.0) +
                  0.07 * noise.small.x;
    site.northward = -normal.z;
    site.patches = noise.large.wx + 1.3 * noise.medium.yw + noise.small.xy - 2.0 * noise.hummocks.z;
    return site;
}

// Beds of rock lie level, but for a slow swell.
vec3 look_bedding(float altitude, LookVariation noise)
{
    float depth = altitude + 5.0 * noise.large.x + 1.5 * noise.medium.y;
    vec4 beds = look_noise(vec2(depth / 2300.0, 0.31), 1.0);
    float kind = smoothstep(-1.1, 1.1, beds.x + 0.3 * beds.w);
    return mix(trn_strata[0].rgb, trn_strata[1].rgb, kind) *
           (1.0 + trn_strata[0].w * (0.6 * beds.w + 0.4 * beds.z));
}

// Meadows dry out on rises. Woods gather low down and in hollows; as there are no trees to stand
// among, they give way to rough grass close up.
vec3 look_vegetation(LookSite site, LookVariation noise, float pixel)
{
    float dryness = 0.3 * noise.large.y + 0.25 * noise.medium.x + 0.2 * noise.small.x +
                    0.7 * noise.hummocks.z + 0.15 * noise.small.w -
                    0.6 * site.hollow - 0.5 * site.northward +
                    clamp((site.altitude - trn_woodland.y) * site.per_metre * 0.15, -0.3, 0.4);
    vec3 meadow = mix(vec3(1.0), trn_dry_grass.rgb, smoothstep(-0.7, 1.0, dryness)) *
                  (1.0 + 0.07 * noise.small.z);

    float shelter = min(site.altitude - trn_woodland.x, trn_woodland.y - site.altitude);
    float wooded = trn_woodland.z + min(0.45 * shelter * site.per_metre, 0.0) +
                   0.55 * noise.large.x + 0.3 * noise.large.w + 0.2 * noise.medium.y +
                   0.22 * noise.medium.z + 0.7 * site.hollow + 0.8 * site.northward +
                   0.05 * (min(site.slope, 16.0) - 12.0);
    float crowns = 1.0 + 0.3 * noise.medium.z + 0.13 * noise.medium.w + 0.1 * noise.large.z;
    float cover = clamp(0.5 + 2.2 * wooded, 0.0, 1.0) * (0.2 + 0.8 * smoothstep(0.05, 0.7, pixel));
    return mix(meadow, trn_woods.rgb * max(crowns, 0.25), cover);
}
