// A vertex of one level of a model.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uvec4 colour; // And openness.
layout(location = 4) in uvec2 habit;  // Sway and leaf.
layout(location = 5) in vec4 root;    // And scale.
layout(location = 6) in vec4 stance;  // Yaw; x and z of its up; a number of its own from 0 to 1.
layout(location = 7) in vec2 share;   // The range of the dither that this level draws.

TRN_LINK(3) out vec2 trn_uv;
TRN_LINK(4) flat out vec2 trn_share;
#if TRN_NATURAL
TRN_LINK(1) out vec3 trn_sunlight;
TRN_LINK(2) out vec3 trn_skylight;
TRN_LINK(5) out vec4 trn_shadow_place;
#endif

void main()
{
    vec2 yaw = vec2(cos(stance.x), sin(stance.x));
    vec3 up = trn_up_from(stance.yz);
    vec3 facing = trn_stand(normalize(normal), yaw, up);
    float sway = float(habit.x) / 255.0, leaf = float(habit.y) / 255.0;

    float gust = trn_gust(root.xz), phase = TRN_TURN * stance.w;
    float swing = gust + 0.3 * sin(17.0 * trn_wind.z + phase + 0.25 * (position.x + position.z));
    float flutter = sin(83.0 * trn_wind.z + phase + dot(position, vec3(2.3, 1.7, 2.9)));
    vec3 moved = vec3(trn_wind.x, 0.0, trn_wind.y) * (0.03 * trn_plant_size.x * sway * swing) +
                 facing * (0.05 * min(trn_plant_size.x / 4.0, 1.0) * leaf * trn_wind.w * gust * flutter);
    vec3 offset = root.xyz + root.w * (trn_stand(position, yaw, up) + moved);
    gl_Position = trn_clip_from_offset * vec4(offset, 1.0);
    trn_uv = uv;
    trn_share = share;

#if TRN_SHADED
    vec3 tint = trn_from_srgb(vec3(colour.rgb) / 255.0) * trn_tint_of(stance.w, leaf);
    float openness = float(colour.a) / 255.0;
#endif
#if TRN_NATURAL
    tint *= trn_emit_haze(offset);
    trn_skylight = tint * trn_sky_on_plant(facing.y) * openness;
    float sunlit = trn_sun_on_plant(dot(facing, trn_sun.xyz), leaf, trn_backlight(offset));
    if (TRN_SHADOWS) {
        float radius = 0.6 * root.w * trn_plant_size.x;
        int cascade = trn_cascade_round(root.xyz + up * 0.7 * radius, radius);
        trn_shadow_place = trn_shadow_tap(offset + 0.03 * leaf * radius * trn_sun.xyz, facing + 1.5 * trn_sun.xyz, cascade);
        // Some sunlight gets through the leaves that shade a leaf.
        trn_skylight += tint * trn_sun_colour.rgb * (0.06 * leaf * openness);
        sunlit *= 0.5 + 0.5 * openness;
    } else {
        sunlit *= openness;
    }
    trn_sunlight = tint * trn_sun_colour.rgb * sunlit;
#elif TRN_SHADED
    trn_position = offset;
    trn_plant_normal = facing;
    trn_plant_tint = vec4(tint, openness);
#endif
}
