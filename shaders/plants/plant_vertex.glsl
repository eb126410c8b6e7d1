// What the vertices of blades, models and impostors share. draw/plants/plant_programs.h explains the
// uniforms. Leaves lie many deep on screen, so the built-in look does all it can here, and little
// for each pixel.

invariant gl_Position;
#if TRN_NATURAL
TRN_LINK(0) out vec3 trn_hazed; // What the haze adds.
#elif TRN_SHADED
TRN_LINK(0) out vec3 trn_position;
TRN_LINK(1) out vec3 trn_plant_normal;
TRN_LINK(2) out vec4 trn_plant_tint; // And its openness.
#endif

const float TRN_TURN = 6.2831853;
// Outside every frustum.
const vec4 TRN_NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// Four numbers from 0 to 1.
vec4 trn_chances(uint seed)
{
    seed = (seed ^ (seed >> 16)) * 0x7FEB352Du;
    seed = (seed ^ (seed >> 15)) * 0x846CA68Bu;
    seed ^= seed >> 16;
    return vec4((uvec4(seed) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

// No two plants of a kind are quite one colour.
vec3 trn_tint_of(float chance, float leaf)
{
    float other = fract(chance * 16.0) - 0.5;
    return 1.0 + (chance - 0.5) * 0.4 + leaf * other * vec3(0.45, 0.12, -0.1);
}

// A wave over the map. Its numbers are whole, so it repeats with the place and with the clock.
float trn_wave(vec2 plan, vec2 crests, float beats)
{
    return sin(dot(plan + trn_ground.xy, crests) * (TRN_TURN / 8192.0) - beats * trn_wind.z);
}

// From 0 to 1. Gusts roll downwind.
float trn_gust(vec2 plan)
{
    float across = trn_wave(plan, trn_gusts.yx * vec2(1.0, -1.0), 3.0);
    return 0.5 + 0.3 * trn_wave(plan + 3.0 * across, trn_gusts.xy, 13.0) + 0.2 * trn_wave(plan - 2.0 * across, trn_gusts.zw, 31.0);
}

// Turns by the yaw, whose cosine and sine are given, and then from upright to `up`.
vec3 trn_stand(vec3 v, vec2 yaw, vec3 up)
{
    v.xz = vec2(yaw.x * v.x + yaw.y * v.z, yaw.x * v.z - yaw.y * v.x);
    vec3 axis = vec3(up.z, 0.0, -up.x), swung = cross(axis, v);
    return v + swung + cross(axis, swung) / (1.0 + up.y);
}

vec3 trn_up_from(vec2 lean)
{
    return vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
}

#if TRN_NATURAL
// Returns the share of the plant's own light that gets through the haze.
vec3 trn_emit_haze(vec3 offset)
{
    vec3 ray = offset - trn_pass_eye.xyz;
    float range = max(length(ray), 1e-6);
    vec2 ends = (vec2(offset.y, trn_pass_eye.y) + trn_scaling.z - trn_haze.y) * trn_haze.z;
    vec3 clearness = trn_haze_clearness(trn_haze.x, ends, range);
    trn_hazed = (1.0 - clearness) * trn_haze_glow(trn_haze_colour.rgb, trn_sun_colour.rgb, dot(ray, trn_sun.xyz) / range);
    return clearness;
}

// How much a leaf glows with the sun behind it.
float trn_backlight(vec3 offset)
{
    float sunward = max(dot(normalize(offset - trn_pass_eye.xyz), trn_sun.xyz), 0.0);
    return 0.12 + 0.5 * sunward * sunward;
}

// The finest cascade that holds a ball, or -1.
int trn_cascade_round(vec3 offset, float radius)
{
    vec4 position = vec4(offset - trn_pass_eye.xyz, 1.0);
    int found = -1;
    for (int i = 3; i >= 0; --i) {
        vec3 off_centre = abs((trn_shadow_matrices[i] * position).xyz - 0.5);
        float margin = radius * trn_shadow_layout.y / max(trn_shadow_texels[i], 1e-9);
        bool holds = max(off_centre.x, off_centre.y) + margin < 0.495 && off_centre.z <= 0.5;
        found = holds && i < int(trn_shadow_layout.x) ? i : found;
    }
    return found;
}

// What to read the shadow maps with. `lift` is in texels.
vec4 trn_shadow_tap(vec3 offset, vec3 lift, int cascade)
{
    int known = max(cascade, 0);
    vec3 at = (trn_shadow_matrices[known] * vec4(offset - trn_pass_eye.xyz + lift * trn_shadow_texels[known], 1.0)).xyz;
    return vec4(at.xy, cascade < 0 ? -1.0 : trn_shadow_layers[known], at.z * trn_shadow_layout.z + trn_shadow_layout.w);
}

float trn_sunlit_at(vec3 offset)
{
    if (!TRN_SHADOWS)
        return 1.0;
    return trn_read_shadow(trn_shadow_tap(offset, vec3(0.0, 1.6, 0.0) + 1.5 * trn_sun.xyz, trn_cascade_round(offset, 0.0)));
}
#endif
