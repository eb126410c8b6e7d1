// What the layers at a site come to: their colour from afar, and which pictures show close up.
// The material caches hold both; without those they are worked out for each pixel.

// One way to read a layer's pictures: layer | axis << 5 | band << 7.
int trn_tap(int layer, int axis, int band)
{
    return layer | axis << 5 | (band & 7) << 7;
}

// At most two taps show in a pixel, however many layers there are.
struct TrnTaps {
    int first, second;
    float share; // The second one's, up to a half.
};

// The strongest layers, in falling order.
struct TrnStrongest {
    ivec4 layers;
    vec4 weights;
};

struct TrnCover {
    vec3 colour;
    float craggy;
    TrnStrongest strongest;
};

void trn_rank(inout TrnStrongest best, int layer, float weight)
{
    bvec4 above = greaterThan(vec4(weight), best.weights);
    best.layers = above.x   ? ivec4(layer, best.layers.xyz)
                  : above.y ? ivec4(best.layers.x, layer, best.layers.yz)
                  : above.z ? ivec4(best.layers.xy, layer, best.layers.z)
                  : above.w ? ivec4(best.layers.xyz, layer)
                            : best.layers;
    best.weights = max(best.weights, vec4(weight, min(best.weights.xyz, weight)));
}

// Beds of rock lie level, but for a slow swell.
vec3 trn_bedding(trn_site site, trn_noises noise)
{
    float depth = site.y + 5.0 * noise.large.x + 1.5 * noise.medium.y;
    trn_octave at = trn_octave(uint(int(clamp(depth, -1e5, 1e5) * 16384.0)), 0u, 20u, 512.0);
    vec4 beds = vec4(0.0);
    for (int i = 0; i < 6; i++, at.number++, at.x *= 2u, at.cell *= 0.5)
        beds += trn_read_octave(at) * clamp(at.cell / (1.5 * site.footprint + 1e-3) - 1.0, 0.0, 1.0) *
                (i < 3 ? vec4(1.1, 0.0, 0.0, 0.3) : vec4(0.35, 0.0, 0.0, 1.1));
    return mix(trn_materials.strata[0].rgb, trn_materials.strata[1].rgb, smoothstep(-1.1, 1.1, beds.x)) *
           (1.0 + 0.8 * trn_materials.strata[0].w * beds.w);
}

// Meadows dry out on rises. Woods give way to rough grass close up.
vec3 trn_vegetation(trn_site site, trn_placer placer, trn_noises noise)
{
    vec4 woodland = trn_materials.woodland;
    float per_metre = trn_materials.land.z;
    float dryness = 0.3 * noise.large.y + 0.25 * noise.medium.x + 0.2 * noise.small.x +
                    0.2 * noise.small.w - 0.6 * placer.hollow - 0.5 * placer.northward +
                    clamp((placer.altitude - woodland.y) * per_metre * 0.15, -0.3, 0.4);
    vec3 meadow = mix(vec3(1.0), trn_materials.dry_grass.rgb, smoothstep(-0.7, 1.0, dryness)) *
                  (1.0 + 0.07 * noise.small.z);

    float crowns = 1.0 + 0.22 * noise.medium.z + 0.25 * noise.small.x + 0.1 * noise.large.z;
    float cover = trn_to_unit(trn_wooded(0, placer, noise)) * (0.2 + 0.8 * smoothstep(0.2, 1.8, site.footprint));
    return mix(meadow, trn_materials.woods.rgb * max(crowns, 0.25), cover);
}

// Varies a mean colour by noise, strata and woods, as far as the layers' traits ask.
TrnCover trn_vary(TrnCover cover, vec4 traits, trn_site site, trn_placer placer, trn_noises noise)
{
    float craggy = traits.x * min(0.3 + placer.slope / 45.0, 1.0);
    float mottle = traits.w * (0.05 * noise.large.w + 0.07 * noise.medium.w + 0.05 * noise.small.y +
                               0.06 * noise.small.w) +
                   craggy * (0.09 * noise.medium.x + 0.07 * noise.large.z);
    cover.colour *= max(1.0 + mottle, 0.2);
    if (traits.y > 0.0)
        cover.colour *= mix(vec3(1.0), trn_bedding(site, noise), traits.y);
    if (traits.z > 0.0)
        cover.colour *= mix(vec3(1.0), trn_vegetation(site, placer, noise), traits.z);
    // Gentle ground then has none, and need not read the crags.
    cover.craggy = max(craggy - 0.2, 0.0) / 0.8;
    return cover;
}

// What multiplies a colour in linear light.
vec3 trn_tint_of(trn_site site)
{
    return TRN_EDITED ? pow(max(1.0 - site.taken.rgb, 1e-3), vec3(2.2)) : vec3(1.0);
}

TrnCover trn_cover_at(trn_site site, trn_placer placer, trn_noises noise)
{
    TrnCover cover = TrnCover(vec3(0.0), 0.0, TrnStrongest(ivec4(0), vec4(0.0)));
    vec4 traits = vec4(0.0);
    while (placer.layer > 0) {
        placer = trn_place_next(0, site, placer);
        if (placer.weight <= 0.0)
            continue;
        cover.colour += placer.weight * trn_materials.means[placer.layer].rgb;
        traits += placer.weight * trn_materials.traits[placer.layer];
        trn_rank(cover.strongest, placer.layer, placer.weight);
    }
    cover = trn_vary(cover, traits, site, placer, noise);
    cover.colour *= trn_tint_of(site);
    return cover;
}

// The second tap goes to whichever has more weight: the second layer, or the first one's next axis
// or band.
TrnTaps trn_taps_at(trn_site site, TrnStrongest best)
{
    vec3 axes = trn_axis_shares(site.normal_x, site.normal_y, site.normal_z).xyz;
    int axis = axes.y >= max(axes.x, axes.z) ? 1 : axes.x >= axes.z ? 0 : 2;
    axes *= vec3(notEqual(ivec3(0, 1, 2), ivec3(axis)));
    float turning = max(axes.x, max(axes.y, axes.z));
    int other_axis = axes.y == turning ? 1 : axes.x == turning ? 0 : 2;

    trn_band band = trn_band_at(0, site, best.layers.x);
    int onward = int(band.onward > 0.5);
    TrnTaps taps = TrnTaps(trn_tap(best.layers.x, axis, band.number + onward),
                           trn_tap(best.layers.x, axis, band.number + 1 - onward),
                           min(band.onward, 1.0 - band.onward));
    if (turning > taps.share)
        taps = TrnTaps(taps.first, trn_tap(best.layers.x, other_axis, band.number + onward), turning);

    // The third layer counts as whichever it resembles, so that the pair's mean colour is about the
    // whole's. A second that is unlike it gives way, so that little jumps where the two change places.
    vec3 first = trn_materials.means[best.layers.x].rgb, span = trn_materials.means[best.layers.y].rgb - first;
    float alike = clamp(dot(trn_materials.means[best.layers.z].rgb - first, span) / max(dot(span, span), 1e-9), 0.0, 1.0);
    vec2 pair = best.weights.xy + best.weights.z * vec2(1.0 - alike, 1.5 * alike - 0.5);
    float share = pair.y / max(pair.x + pair.y, 1e-6);
    if (share > 0.6 * taps.share) {
        band = trn_band_at(0, site, best.layers.y);
        taps = TrnTaps(taps.first, trn_tap(best.layers.y, axis, band.number + int(band.onward > 0.5)), share);
    }
    return taps;
}

// `offset` is from the anchor.
trn_site trn_site_at(vec3 offset, vec3 normal, float curvature, float footprint)
{
    uvec2 fixed_point = uvec2(trn_fixed_anchor.xy) +
                        uvec2(ivec2(round(clamp(offset.xz, -2e6, 2e6) * 1024.0)));
    float coarseness = max(trn_materials.land.w, log2(max(0.5 * footprint, 1e-3) / 8.0));
    return trn_site(fixed_point.x, fixed_point.y, offset.y + trn_scaling.z, normal.x, normal.y,
                    normal.z, curvature, footprint, 1.0 + 0.05 * min(coarseness, 5.0), vec4(0.0),
                    vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
}

trn_site trn_paint_site(trn_site site, TrnEdits edits)
{
    site.painted_layers = vec4(edits.layers);
    site.painted_weights = edits.weights;
    site.taken = vec4(edits.tint, edits.quiet);
    return site;
}
