// The natural look. From afar a pixel is the mean colours of its layers, varied by noise, crags,
// strata and woods; close up, the two strongest layers' textures replace those means.

LookTexel look_mix(LookTexel a, LookTexel b, float share)
{
    return LookTexel(mix(a.colour, b.colour, share), mix(a.height, b.height, share),
                     mix(a.tilt, b.tilt, share), mix(a.roughness, b.roughness, share),
                     mix(a.openness, b.openness, share));
}

// 1 while a layer's repeats are large on screen, and 0 once its mean colour will do.
float look_nearness(int layer, float pixel)
{
    return clamp(1.25 - 16.0 * pixel * trn_gains[layer].w, 0.0, 1.0);
}

LookTexel look_faded_texel(LookPlace place, int layer, float pixel)
{
    LookTexel texel = LookTexel(trn_means[layer].rgb, 0.5, vec3(0.0), trn_means[layer].a, 1.0);
    float nearness = look_nearness(layer, pixel);
    if (nearness > 0.0)
        texel = look_mix(texel, look_layer_texel(place, layer), nearness);
    return texel;
}

// Where two layers meet, the one whose displacement is higher shows. `share` is the second one's.
LookTexel look_blend_pair(LookPlace place, ivec2 pair, float pixel, inout float share)
{
    LookTexel a = look_faded_texel(place, pair.x, pixel);
    if (share <= 0.0)
        return a;
    LookTexel b = look_faded_texel(place, pair.y, pixel);
    float nearness = max(look_nearness(pair.x, pixel), look_nearness(pair.y, pixel));
    float lead = 2.0 * share - 1.0 + (b.height - a.height) * 4.0 * share * (1.0 - share);
    share = clamp(0.5 + lead * (0.5 + 2.5 * nearness * nearness), 0.0, 1.0);
    return look_mix(a, b, share);
}

// The layers together: what shows of their textures, and their blended means and traits.
struct LookCover {
    LookTexel texel;
    vec3 mean;
    vec4 traits;
};

LookCover look_far_cover(float weights[LOOK_LAYERS])
{
    vec4 mean = vec4(0.0), traits = vec4(0.0);
    for (int i = 0; i < LOOK_LAYERS; ++i) {
        mean += weights[i] * trn_means[i];
        traits += weights[i] * trn_traits[i];
    }
    return LookCover(LookTexel(mean.rgb, 0.5, vec3(0.0), mean.a, 1.0), mean.rgb, traits);
}

void look_come_close(inout LookCover cover, LookPlace place, float weights[LOOK_LAYERS],
                     float pixel)
{
    // This reaches 0 where the largest layer's nearness does.
    float closeness = clamp(2.0 - 25.6 * pixel * trn_land.y, 0.0, 1.0);
    if (closeness > 0.0) {
        ivec2 pair;
        float share = look_strongest_pair(weights, pair);
        LookTexel texel = look_blend_pair(place, pair, pixel, share);
        vec4 traits = mix(trn_traits[pair.x], trn_traits[pair.y], share);
        vec4 grit = traits.x * look_grit(place, pixel);
        texel.tilt += 0.6 * grit.xyz;
        texel.colour *= 1.0 + 0.45 * grit.w;
        vec3 mean = mix(trn_means[pair.x].rgb, trn_means[pair.y].rgb, share);
        cover = LookCover(look_mix(cover.texel, texel, closeness), mix(cover.mean, mean, closeness),
                          mix(cover.traits, traits, closeness));
    }
}

vec3 look_tilted(vec3 normal, vec3 tilt)
{
    return normal + 1.2 * (tilt - normal * dot(normal, tilt));
}

// The noises are boiled down to a few numbers before the layers' textures are read. Every pixel
// pays for the registers that those reads hold, unless its whole patch is distant.
LookMaterial look_natural(TerrainSurface surface)
{
    vec3 normal = terrain_to_map(surface.normal);
    vec3 dx = dFdx(surface.position), dy = dFdy(surface.position);
    LookPlace place =
        LookPlace(surface.ground, terrain_to_map(dx), terrain_to_map(dy), vec3(0.0), 0.0);
    vec2 sides = vec2(length(dx), length(dy));
    float pixel = min(sides.x, sides.y); // Metres across, and what a round filter needs along.
    float span = max(0.5 * max(sides.x, sides.y), 1e-6);
    vec3 bent = look_bend(surface.ground);
    LookVariation noise = look_variation(surface, bent, pixel, span);
    // Noise frays the borders between planes too.
    place.planes = look_plane_shares(normal + 0.02 * noise.small.xyw);
    place.fray = 0.025 * noise.small.w + 0.04 * noise.hummocks.w;
    LookCrags crags = look_crags(place.planes, bent, pixel, span);
    float curvature = surface.is_mesh ? 0.0 : terrain_curvature();
    LookSite site = look_site(surface, normal, pixel, curvature, noise, crags);

    float weights[LOOK_LAYERS];
    look_weigh_by_rules(site, weights);
#if LOOK_SPLAT
    look_weigh_by_splat(weights);
#endif
    for (int i = 0; i < LOOK_LAYERS; ++i)
        weights[i] = surface.is_mesh ? float(i == int(trn_land.w)) : weights[i];
    LookCover cover = look_far_cover(weights);
    vec4 traits = cover.traits;

    float craggy = traits.x * (surface.is_mesh ? 0.2 : min(0.3 + site.slope / 45.0, 1.0));
    float hummocky = 0.38 * normal.y * max(traits.w - traits.x, 0.0);
    vec3 rugged = look_tilted(normal, craggy * crags.tilt +
                                          hummocky * vec3(noise.hummocks.x, 0.0, noise.hummocks.y));
    float mottle = traits.w * (0.05 * noise.large.w + 0.07 * noise.medium.w + 0.05 * noise.small.y +
                               0.06 * noise.small.w + 0.3 * noise.hummocks.w) +
                   craggy * (0.55 * crags.tone + 0.3 * crags.height + 0.09 * noise.medium.x +
                             0.07 * noise.large.z + 0.3 * curvature);
    float openness = clamp(1.0 + 0.4 * curvature + 0.3 * craggy * crags.height, 0.4, 1.0);
    vec3 bedding = look_bedding(surface.ground.y, noise), vegetation = vec3(1.0);
    if (traits.z > 0.0)
        vegetation = look_vegetation(site, noise, pixel);

#if !TRN_DISTANT
    look_come_close(cover, place, weights, pixel);
    rugged = look_tilted(rugged, cover.texel.tilt);
#endif
    vec3 mottled = cover.texel.colour * max(1.0 + mottle, 0.2);
    vec3 colour = mottled * mix(vec3(1.0), bedding, cover.traits.y) *
                  mix(vec3(1.0), vegetation, cover.traits.z);

#if LOOK_IMAGERY
    vec4 imagery = surface.is_mesh ? vec4(0.0) : terrain_imagery();
    imagery.a *= trn_imagery.x;
    // The materials' grain shows through once the picture's own texels are larger than pixels.
    float magnified = clamp(1.0 - pixel / trn_imagery.y, 0.0, 1.0);
    vec3 grain = mix(vec3(1.0), mottled / max(cover.mean, 0.002), magnified);
    // A photograph has been exposed already; this gives level ground about its own colour back.
    colour = mix(colour, 0.55 * imagery.rgb * grain, imagery.a);
    rugged = mix(normal, rugged, mix(1.0, magnified, imagery.a));
#endif

    return LookMaterial(colour, normalize(rugged), cover.texel.roughness,
                        cover.texel.openness * openness);
}
