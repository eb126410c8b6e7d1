// The built-in look: picks a style, and encodes its colour.

layout(location = 0) out vec4 trn_colour;

void terrain_shade(TerrainSurface surface)
{
    bool linear_output = trn_pass_eye.w > 0.0;
#if TRN_NATURAL
    vec3 colour = terrain_lit(terrain_material(surface), surface, terrain_shadow(surface));
    colour = max(terrain_haze(colour, surface), 0.0);
    if (!linear_output)
        colour = trn_to_srgb(trn_shoulder(colour));
#else
    float shade = trn_hillshade(surface);
    vec3 colour = vec3(0.2 + 0.7 * shade);
    if (TRN_HILLSHADE)
        colour = vec3(trn_open_hillshade(surface));
    if (TRN_HEIGHT_TINT)
        colour = trn_height_tint(surface.ground.y) * min(0.5 + 0.5 * shade / max(trn_sun.y, 0.3), 1.1);
    if (linear_output)
        colour = trn_from_srgb(colour);
#endif
    trn_colour = vec4(colour, 1.0);
}
