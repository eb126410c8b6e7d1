// A blade of grass has no picture, and its vertices have its light.

#if TRN_NATURAL
TRN_LINK(1) in vec3 trn_light;
#endif

void main()
{
#if TRN_NATURAL
    trn_emit_light(trn_light);
#elif TRN_SHADED
    trn_shade_plant(vec3(1.0), trn_plant_normal, 1.0, vec2(0.0));
#endif
}
