// Cuts a model's leaves out of their cards, and shades.

TRN_LINK(3) in vec2 trn_uv;
TRN_LINK(4) flat in vec2 trn_share;
#if TRN_NATURAL
TRN_LINK(1) in vec3 trn_sunlight;
TRN_LINK(2) in vec3 trn_skylight;
TRN_LINK(5) in vec4 trn_shadow_place;
#endif

void main()
{
    vec4 texel = texture(trn_plant_picture, trn_uv);
    float dither = trn_dither();
#if TRN_SHADED && !TRN_NATURAL
    // First, as a discard would spoil the derivatives that the host's shading takes.
    trn_shade_plant(texel.rgb, trn_plant_normal, 1.0, trn_uv);
#endif
    if (texel.a < 0.5 || dither < trn_share.x || dither >= trn_share.y)
        discard;
#if TRN_NATURAL
    float sunlit = 1.0;
    if (TRN_SHADOWS)
        sunlit = trn_read_shadow(trn_shadow_place);
    trn_emit_light(texel.rgb * (trn_skylight + trn_sunlight * sunlit));
#endif
}
