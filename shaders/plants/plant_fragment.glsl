// What the pixels of blades, models and impostors share.

// From 0 to just under 1, and even over a few pixels (Jimenez, "Next Generation Post Processing in
// Call of Duty: Advanced Warfare", 2014). Two levels of detail share out the pixels by it.
float trn_dither()
{
    return fract(52.982919 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

#if TRN_NATURAL
TRN_LINK(0) in vec3 trn_hazed;
layout(location = 0) out vec4 trn_colour;

void trn_emit_light(vec3 light)
{
    light += trn_hazed;
    trn_colour = vec4(trn_pass_eye.w > 0.0 ? light : trn_to_srgb(trn_shoulder(light)), 1.0);
}
#elif TRN_SHADED
TRN_LINK(1) in vec3 trn_plant_normal;
TRN_LINK(2) in vec4 trn_plant_tint;

float trn_plant_openness;

void trn_shade_plant(vec3 albedo, vec3 normal, float openness, vec2 uv)
{
    normal = normalize(normal);
    TerrainSurface surface = trn_surface_of(normal, normal);
    surface.is_mesh = true;
    surface.mesh_uv = uv;
    surface.is_plant = true;
    surface.plant_colour = albedo * trn_plant_tint.rgb;
    trn_plant_openness = openness * trn_plant_tint.a;
    terrain_shade(surface);
}
#endif
