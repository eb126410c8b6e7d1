// Reads an impostor's picture, and lights it by the normals that were taken with it.

TRN_LINK(3) in vec2 trn_uv;
TRN_LINK(5) flat in vec4 trn_frame;
TRN_LINK(4) flat in float trn_share;
#if TRN_NATURAL
TRN_LINK(1) in vec3 trn_sunlight;
TRN_LINK(2) flat in vec3 trn_tint;
TRN_LINK(6) flat in vec4 trn_sun_on_card;
TRN_LINK(7) flat in vec3 trn_rise_on_card;
#elif TRN_SHADED
TRN_LINK(6) flat in vec3 trn_card_right;
#endif

void main()
{
    float dither = trn_dither();
    vec3 place = vec3((floor(trn_frame.xy + 0.99 * dither) + trn_uv) / vec2(8.0, 4.0), trn_frame.z);
    vec4 colour = textureLod(trn_plant_picture, place, trn_frame.w);
    bool cut = colour.a < 0.5 || dither >= trn_share;
#if TRN_NATURAL
    if (cut)
        discard;
#endif
#if TRN_SHADED
    vec3 form = textureLod(trn_plant_picture, place + vec3(0.0, 0.0, 1.0), trn_frame.w).xyz;
    vec3 normal = vec3(2.0 * form.xy - 1.0, 0.0);
    normal.z = sqrt(max(0.8 - dot(normal.xy, normal.xy), 0.0));
#endif
#if TRN_NATURAL
    float facing = dot(normal, trn_sun_on_card.xyz);
    // A crown shades its own far side.
    float sunlit = trn_sun_on_plant(facing, trn_rise_on_card.z, trn_sun_on_card.w) *
                   mix(1.0, clamp(0.55 + 0.45 * facing, 0.3, 1.0), trn_rise_on_card.z);
    vec3 light = trn_sky_on_plant(dot(normal.yz, trn_rise_on_card.xy)) + trn_sunlight * sunlit;
    trn_emit_light(colour.rgb * colour.rgb * trn_tint * light * form.z);
#else
#if TRN_SHADED
    mat3 axes = mat3(trn_card_right, cross(trn_plant_normal, trn_card_right), trn_plant_normal);
    trn_shade_plant(colour.rgb * colour.rgb, axes * normal, form.z, trn_uv);
#endif
    if (cut)
        discard;
#endif
}
