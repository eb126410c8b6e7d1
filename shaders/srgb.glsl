// Between linear light and sRGB.

vec3 trn_to_srgb(vec3 colour)
{
    return mix(12.92 * colour, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055,
               step(0.0031308, colour));
}

vec3 trn_from_srgb(vec3 colour)
{
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

// Rolls highlights off instead of clipping them: sunlit snow is brighter than 1.
vec3 trn_shoulder(vec3 colour)
{
    vec3 excess = max(colour - 0.6, 0.0);
    return colour - excess + 0.4 * excess / (0.4 + excess);
}
