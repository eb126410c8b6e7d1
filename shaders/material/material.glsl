// The built-in material. From afar a pixel is the mean colour of its layers, varied by noise, crags,
// strata and woods. Close up, the pictures of its two taps replace that mean.

struct TerrainMaterial {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float occlusion;
    ivec4 layers;
    vec4 weights;
};

trn_site trn_site_of_pixel(vec3 normal, float footprint)
{
    trn_site site = trn_site_at(trn_smooth_position, normal, trn_curvature, footprint);
#if !TRN_MESH
    site = trn_paint_site(site, trn_edits_at(trn_smooth_position, true));
#endif
    if (trn_materials.imagery.z > 0.0) {
        site.first_splat = terrain_splat(0);
        site.second_splat = terrain_splat(1);
    }
    return site;
}

TrnCover trn_cover_of_ground(trn_site site)
{
    trn_noises noise = trn_noises_at(site.x, site.z, site.footprint);
    return trn_cover_at(site, trn_begin_placing(0, site, noise), noise);
}

#if TRN_MESH
// A mesh has one layer, and takes on the ground's cover and normal just above it.
TrnCover trn_cover_of_mesh(trn_site site, inout vec3 normal)
{
    int layer = trn_mesh_material.x < 0.0 ? trn_materials.counts.w : int(trn_mesh_material.x);
    trn_noises noise = trn_noises_at(site.x, site.z, site.footprint);
    TrnCover own = TrnCover(trn_materials.means[layer].rgb, 0.0, TrnStrongest(ivec4(layer), vec4(1.0, 0.0, 0.0, 0.0)));
    own = trn_vary(own, trn_materials.traits[layer] * vec4(1.0, 1.0, 0.0, 1.0), site, trn_begin_placing(0, site, noise), noise);
    own.craggy *= 0.2;

    vec2 lattice = vec2(trn_lattice.xy) + trn_position.xz / trn_unit.xy;
    if (trn_mesh_material.y <= 0.0 || lattice != clamp(lattice, vec2(0.0), vec2(trn_lattice.zw)))
        return own;
    ivec2 point = clamp(trn_lattice.xy + ivec2(round(trn_position.xz / trn_unit.xy)), ivec2(0), trn_lattice.zw);
    float above = trn_position.y - trn_resident_surface(point, -trn_layout.x).y;
    float share = 1.0 - smoothstep(0.0, 1.0, abs(above) / trn_mesh_material.y + 0.08 * noise.small.z);
    if (share <= 0.0)
        return own;
    TrnEdits edits = trn_edits_at(trn_position, true);
    vec3 shape = trn_edited_shape(trn_read_pages(0, trn_position).xyz, edits);
    vec3 up = normalize(vec3(-shape.x, 1.0, -shape.y));
    site = trn_paint_site(site, edits);
    site.normal_x = up.x;
    site.normal_y = up.y;
    site.normal_z = up.z;
    site.curvature = shape.z;
    TrnCover ground = trn_cover_at(site, trn_begin_placing(0, site, noise), noise);
    normal = normalize(mix(normal, up, 0.7 * share * share));
    own.colour = mix(own.colour, ground.colour, share);
    if (ground.strongest.layers.x != layer) {
        own.strongest.weights.x -= share;
        trn_rank(own.strongest, ground.strongest.layers.x, share);
    }
    return own;
}
#endif

#if TRN_CACHED
uniform sampler2DArray trn_far_cache;
uniform usampler2DArray trn_near_cache;

vec4 trn_read_far_level(int level, vec2 nudge)
{
    vec2 place = trn_cache_place(level, trn_smooth_position.xz) + 0.5 + nudge;
    return textureLod(trn_far_cache, vec3(place / float(trn_cache_far.z), level - trn_cache_far.w), 0.0);
}

// The colour, and how craggy it is. `nudge` frays the soft borders of its texels.
vec4 trn_read_far_cache(float range, TrnPixel pixel, vec2 nudge)
{
    float wanted = log2(max(range * trn_cache_reach.x, pixel.along * trn_cache_reach.z));
    int level = clamp(int(ceil(wanted)), trn_cache_far.x, trn_cache_far.y);
    float onward = level == trn_cache_far.y ? 0.0 : (wanted - float(level) + 0.3) / 0.3;
    vec4 read = trn_read_far_level(level, nudge);
    if (onward > 0.0)
        read = mix(read, trn_read_far_level(level + 1, 0.5 * nudge), onward);
    return vec4(read.rgb * read.rgb / trn_materials.variation.y, 2.0 * read.a);
}

TrnTaps trn_read_near_cache(float range)
{
    int level = clamp(int(ceil(log2(range * trn_cache_reach.y))), trn_cache_near.x, trn_cache_near.y);
    ivec2 place = ivec2(floor(trn_cache_place(level, trn_smooth_position.xz) + 0.5));
    uvec2 texel = texelFetch(trn_near_cache, ivec3(place & (trn_cache_near.z - 1), level - trn_layout.z), 0).xy;
    return TrnTaps(int(texel.x & 1023u), int((texel.x >> 10) & 1023u), trn_unpack_share(texel));
}
#endif

vec3 trn_mean_of(TrnTaps taps)
{
    return mix(trn_materials.means[taps.first & 31].rgb, trn_materials.means[taps.second & 31].rgb, taps.share);
}

TerrainMaterial terrain_material(TerrainSurface surface)
{
    vec2 sides = vec2(length(dFdx(trn_smooth_position)), length(dFdy(trn_smooth_position)));
    TrnPixel pixel = TrnPixel(surface.ground, max(min(sides.x, sides.y), 1e-5), max(sides.x, sides.y));
    float range = trn_distance(trn_smooth_position);
    vec3 normal = trn_smooth_normal;
    vec4 grain = trn_read_grain(pixel);

    // A host that reads no weights pays for none of this where the caches stand in for it.
    trn_site site = trn_site_of_pixel(normal, max(2.0 * pixel.across, 0.3 * pixel.along));
#if TRN_MESH
    TrnCover cover = trn_cover_of_mesh(site, normal);
#else
    TrnCover cover = trn_cover_of_ground(site);
#endif
#if TRN_CACHED
    vec4 far = trn_read_far_cache(range, pixel, 1.5 * trn_materials.variation.x * grain.zw);
#else
    vec4 far = vec4(cover.colour, cover.craggy);
#endif

    // Snow is smooth, and nothing else is that bright.
    float grainy = trn_materials.variation.x * normal.y * clamp(1.1 - 1.6 * far.b, 0.1, 1.0);
    vec3 tilt = vec3(0.0);
    float tone = 0.0, openness = 1.0 + 0.4 * trn_curvature;
    if (far.a > 0.0) {
        TrnRuggedness crags = trn_read_crags(normal, pixel);
        tilt += far.a * crags.tilt;
        tone += far.a * (0.55 * crags.tone + 0.3 * crags.height + 0.3 * trn_curvature);
        openness += 0.3 * far.a * crags.height;
    }
    vec3 colour = far.rgb;
    float roughness = 1.0;
    openness = clamp(openness, 0.4, 1.0);

#if !TRN_DISTANT
#if TRN_CACHED
    TrnTaps taps = trn_read_near_cache(range);
#else
    TrnTaps taps = trn_taps_at(site, cover.strongest);
    taps.second = taps.share > 0.0 ? taps.second : taps.first;
#endif
    bool steady = fwidth(fwidth(float(taps.first | taps.second << 10))) == 0.0 &&
                  fwidth(float(taps.first | taps.second << 10)) == 0.0;
    float closeness = clamp(3.0 - 3.0 * range * trn_cache_reach.w, 0.0, 1.0);
    if (closeness > 0.0) {
        vec3 by_weight = trn_mean_of(taps);
        TrnDetail detail = trn_read_taps(taps, pixel, steady);
        // The far colour is the layers' mean times their variation. Dividing by the mean by weight
        // keeps borders as crisp as the heights make them, but needs the caches to resolve it.
        vec3 mean = mix(trn_mean_of(taps), by_weight, clamp(1.5 - 25.0 * pixel.across, 0.0, 1.0));
        colour = mix(colour, detail.colour * min((colour + 0.004) / (mean + 0.004), 3.0), closeness);
        grainy *= 1.0 - closeness * (trn_materials.scales[taps.first & 31].z < 0.0 ? 1.0 : 0.4);
        tilt += closeness * detail.tilt;
        roughness = mix(roughness, detail.roughness, closeness);
        openness *= mix(1.0, detail.openness, closeness);
    }
#endif
    tilt += 0.3 * grainy * vec3(grain.x, 0.0, grain.y);
    colour *= max(1.0 + tone + 0.3 * grainy * grain.w, 0.2);

#if TRN_IMAGERY && !TRN_MESH
    vec4 imagery = terrain_imagery();
    imagery *= vec4(trn_tint_of(site), trn_materials.imagery.x * max(1.0 - dot(site.painted_weights, vec4(1.0)), 0.0));
    // The materials' grain shows through once the picture's own texels are larger than pixels.
    float magnified = clamp(1.0 - pixel.across / trn_materials.imagery.y, 0.0, 1.0);
    vec3 through = mix(vec3(1.0), (colour + 0.002) / (far.rgb + 0.002), magnified);
    // A photograph has been exposed already; this gives level ground about its own colour back.
    colour = mix(colour, 0.55 * imagery.rgb * through, imagery.a);
    tilt *= mix(1.0, magnified, imagery.a);
#endif

    // The pictures' normals hold the relief's shapes too, more sharply, so each takes a part.
    tilt = (1.2 - 0.4 * trn_relief_tilt.w) * (tilt - normal * dot(normal, tilt)) + 0.5 * trn_relief_tilt.xyz;
    vec4 weights = cover.strongest.weights;
    return TerrainMaterial(colour, terrain_to_host(normalize(normal + tilt)), roughness, openness,
                           (cover.strongest.layers + 1) * ivec4(greaterThan(weights, vec4(0.0))), weights);
}

// The light that a material sends to the eye, under the sun and the sky. `sunlit` is what
// terrain_shadow gives.
vec3 terrain_lit(TerrainMaterial material, TerrainSurface surface, float sunlit)
{
    return trn_lit(material.albedo, terrain_to_map(material.normal), material.roughness,
                   material.occlusion, normalize(terrain_to_map(surface.position)), sunlit);
}
