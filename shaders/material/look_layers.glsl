// Reads the layers' textures: on up to three planes, and shuffled so that no repeat shows.

uniform highp sampler2DArray trn_colours;  // Colour, displacement.
uniform highp sampler2DArray trn_surfaces; // Normal, roughness, openness.

// Mipmaps blur a little more than they must, so gradients are scaled by this.
const float LOOK_SHARPNESS = 0.75;

// A pixel's footprint on the ground. Fetches sit in branches, so they take explicit gradients.
struct LookPlace {
    vec3 point, dx, dy;
    vec3 planes; // The shares of the planes across x, y and z.
    float fray;  // Noise for the borders between bands.
};

struct LookPlane {
    vec3 u, v;
    float share;
};

struct LookTexel {
    vec3 colour;
    float height;
    vec3 tilt; // To add to the normal.
    float roughness, openness;
};

// Most ground gets one plane alone; blends are kept to narrow bands.
vec3 look_plane_shares(vec3 normal)
{
    vec3 facing = abs(normal) * vec3(1.0, 1.15, 1.0);
    vec3 shares = max(facing - max(facing.x, max(facing.y, facing.z)) + 0.13, 0.0);
    return shares / (shares.x + shares.y + shares.z);
}

// Takes the strongest plane out of `shares`. On cliffs, a picture's top is up.
LookPlane look_next_plane(inout vec3 shares)
{
    vec3 axis = shares.y >= max(shares.x, shares.z) ? vec3(0.0, 1.0, 0.0)
                : shares.x >= shares.z              ? vec3(1.0, 0.0, 0.0)
                                                    : vec3(0.0, 0.0, 1.0);
    float share = dot(axis, shares);
    shares *= 1.0 - axis;
    return LookPlane(vec3(1.0 - axis.x, 0.0, axis.x), vec3(0.0, axis.y - 1.0, axis.y), share);
}

bool look_has_plane(vec3 shares)
{
    return shares.x + shares.y + shares.z > 0.0;
}

vec2 look_project(LookPlane plane, vec3 vector)
{
    return vec2(dot(plane.u, vector), dot(plane.v, vector));
}

vec3 look_tilt(LookPlane plane, vec2 texel)
{
    vec2 tilt = 2.0 * texel - 256.0 / 255.0;
    return tilt.x * plane.u + tilt.y * plane.v;
}

// Numbers winding bands about one repeat wide. The pattern's period is 32 repeats, and 16 bands.
float look_band(vec2 uv)
{
    vec2 at = fract(uv / 32.0);
    vec3 waves = sin(6.2831853 * (at.x * vec3(4.0, -7.0, 13.0) + at.y * vec3(5.0, 9.0, 19.0)));
    return 32.0 * at.x - 16.0 * at.y + dot(waves, vec3(0.95, 0.6, 0.25));
}

vec2 look_band_shift(float band)
{
    return mod(band, 16.0) * vec2(0.7548777, 0.5698403);
}

// Each band shifts the texture by an amount of its own, after Quilez's "Texture repetition".
// The loops have no fixed count, so that they stay rolled up and need few registers.
LookTexel look_layer_texel(LookPlace place, int layer)
{
    float repeats = trn_gains[layer].w;
    LookTexel sum = LookTexel(vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0);
    do {
        LookPlane plane = look_next_plane(place.planes);
        vec2 uv = look_project(plane, place.point) * repeats;
        vec2 dx = look_project(plane, place.dx) * (LOOK_SHARPNESS * repeats);
        vec2 dy = look_project(plane, place.dy) * (LOOK_SHARPNESS * repeats);
        float band = look_band(uv) + place.fray;
        float onward = max(fract(band) - 0.85, 0.0) / 0.15;
        band = floor(band);
        do {
            vec3 at = vec3(fract(uv) + look_band_shift(band), layer);
            vec4 colour = textureGrad(trn_colours, at, dx, dy);
            vec4 surface = textureGrad(trn_surfaces, at, dx, dy);
            // A band's hollows give way to the next band first.
            onward = clamp(onward + 8.0 * onward * (1.0 - onward) * (0.5 - colour.a), 0.0, 1.0);
            float share = plane.share * (1.0 - onward);
            sum.colour += share * colour.rgb;
            sum.height += share * colour.a;
            sum.tilt += share * look_tilt(plane, surface.xy);
            sum.roughness += share * surface.z;
            sum.openness += share * surface.w;
            plane.share *= onward;
            onward = 0.0;
            ++band;
        } while (plane.share > 0.0);
    } while (look_has_plane(place.planes));
    sum.colour *= trn_gains[layer].rgb;
    return sum;
}
