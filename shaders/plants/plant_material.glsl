// Takes the place of material/material.glsl when a host's shading is used on plants.

TerrainMaterial terrain_material(TerrainSurface surface)
{
    return TerrainMaterial(surface.plant_colour, surface.normal, 0.9, trn_plant_openness, ivec4(0), vec4(0.0));
}

vec3 terrain_lit(TerrainMaterial material, TerrainSurface surface, float sunlit)
{
    vec3 normal = terrain_to_map(material.normal), ray = normalize(terrain_to_map(surface.position));
    return trn_lit(material.albedo, normal, material.roughness, material.occlusion, ray, sunlit);
}
