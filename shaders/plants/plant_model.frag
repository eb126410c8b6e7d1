// Cuts a model's leaves out of their cards, and shades.

uniform sampler2D trn_plant_picture;

in vec2 trn_uv;
flat in vec2 trn_share;
#if TRN_NATURAL
in vec3 trn_sunlight, trn_skylight;
#endif
#if TRN_NATURAL && TRN_SHADOWS
in vec4 trn_shadow_place;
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
#if TRN_NATURAL && TRN_SHADOWS
    trn_emit_light(texel.rgb * (trn_skylight + trn_sunlight * trn_read_shadow(trn_shadow_place)));
#elif TRN_NATURAL
    trn_emit_light(texel.rgb * (trn_skylight + trn_sunlight));
#endif
}
