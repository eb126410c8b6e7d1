// The built-in look: picks a style, and encodes its colour.

layout(location = 0) out vec4 look_output;

// Rolls highlights off instead of clipping them: sunlit snow is brighter than 1.
vec3 look_shoulder(vec3 colour)
{
    vec3 excess = max(colour - 0.6, 0.0);
    return colour - excess + 0.4 * excess / (0.4 + excess);
}

void terrain_shade(TerrainSurface surface)
{
#if LOOK_NATURAL
    LookMaterial material = look_natural(surface);
    float range = max(length(surface.position), 1e-6);
    vec3 ray = terrain_to_map(surface.position) / range;
    vec3 colour = look_lit(material, ray, look_sunlit(surface));
    colour = max(look_hazed(colour, ray, range, surface.ground.y), 0.0);
    if (trn_pass_eye.w == 0.0)
        colour = trn_to_srgb(look_shoulder(colour));
#else
    float shade = look_hillshade(surface);
#if LOOK_HILLSHADE
    vec3 colour = vec3(shade);
#elif LOOK_HEIGHT_TINT
    vec3 colour = look_height_tint(surface.ground.y) *
                  min(0.5 + 0.5 * shade / max(trn_sun.y, 0.3), 1.1);
#else
    vec3 colour = vec3(0.2 + 0.7 * shade);
#endif
    if (trn_pass_eye.w > 0.0)
        colour = trn_from_srgb(colour);
#endif
    look_output = vec4(colour, 1.0);
}
