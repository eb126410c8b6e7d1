// Looks for reading the data itself: no materials, shadows or haze. They return sRGB.

// The usual cartographer's formula, so it compares with other programs' hillshades.
float trn_hillshade(TerrainSurface surface)
{
    return max(dot(terrain_to_map(surface.normal), trn_sun.xyz), 0.0);
}

// The same down to a cosine of 0.3. Below that it eases off, so slopes away from the sun still show.
float trn_open_hillshade(TerrainSurface surface)
{
    float cosine = dot(terrain_to_map(surface.normal), trn_sun.xyz);
    return cosine >= 0.3 ? cosine : 0.3 * 0.3 / (0.6 - cosine);
}

// Green through ochre and brown to white on land; blues below 0.
vec3 trn_height_tint(float height)
{
    float lowest = trn_height_range.x, highest = trn_height_range.y;
    if (height < 0.0 && lowest < 0.0)
        return mix(vec3(0.06, 0.17, 0.42), vec3(0.62, 0.85, 0.92),
                   clamp((height - lowest) / (min(highest, 0.0) - lowest), 0.0, 1.0));
    lowest = max(lowest, 0.0);
    float along = 5.0 * clamp((height - lowest) / max(highest - lowest, 1e-6), 0.0, 0.9999);
    vec3 tint = mix(vec3(0.25, 0.49, 0.36), vec3(0.56, 0.71, 0.44), min(along, 1.0));
    tint = mix(tint, vec3(0.92, 0.85, 0.56), clamp(along - 1.0, 0.0, 1.0));
    tint = mix(tint, vec3(0.79, 0.56, 0.35), clamp(along - 2.0, 0.0, 1.0));
    tint = mix(tint, vec3(0.6, 0.43, 0.37), clamp(along - 3.0, 0.0, 1.0));
    return mix(tint, vec3(0.98, 0.97, 0.96), max(along - 4.0, 0.0));
}
