// The built-in material. From afar a pixel is the mean colour of its layers, varied by noise, crags,
// strata and woods. Close up, the pictures of its two taps replace that mean.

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
#else
vec4 trn_read_far_level(int level)
{
    vec2 place = (trn_cache_place(level, trn_smooth_position.xz) + 0.5) * trn_pixel_sizes.y;
    return textureLod(trn_far_cache, vec3(place, level - trn_cache_far.w), 0.0);
}

// The least power of two above a number: a float's exponent is its logarithm.
int trn_level_above(float number)
{
    return (floatBitsToInt(number) >> 23) - 126;
}

// The colour, and how craggy it is.
vec4 trn_read_far_cache(float range, TrnPixel pixel)
{
    float wanted = max(range * trn_cache_reach.x, pixel.along * trn_cache_reach.z);
    int level = clamp(trn_level_above(wanted), trn_cache_far.x, trn_cache_far.y);
    float onward = wanted * intBitsToFloat((127 - level) << 23) * 5.0 - 4.0;
    vec4 read = trn_read_far_level(level);
    if (onward > 0.0 && level < trn_cache_far.y)
        read = mix(read, trn_read_far_level(level + 1), onward);
    return vec4(read.rgb * read.rgb * trn_materials.variation.y, 2.0 * read.a);
}

TrnTaps trn_read_near_cache(float range)
{
    int level = clamp(trn_level_above(range * trn_cache_reach.y), trn_cache_near.x, trn_cache_near.y);
    // Taps cannot be filtered. Dither hides the texels' steps along a border.
    vec2 dither = fract(gl_FragCoord.x * vec2(0.7548777, 0.4142136) + gl_FragCoord.y * vec2(0.5698403, 0.7320508));
    ivec2 place = ivec2(trn_cache_place(level, trn_smooth_position.xz) + 0.6 * dither + 4096.2);
    uvec2 texel = texelFetch(trn_near_cache, ivec3(place & (trn_cache_near.z - 1), level - trn_layout.z), 0).xy;
    return TrnTaps(int(texel.x & 1023u), int((texel.x >> 10) & 1023u), trn_unpack_share(texel));
}
#endif

TerrainMaterial terrain_material(TerrainSurface surface)
{
    float range = trn_distance(trn_smooth_position);
    TrnPixel pixel = trn_pixel_at(surface.ground, range);
    vec3 normal = trn_smooth_normal;

    // A host that reads no weights pays for none of this where the caches stand in for it.
    trn_site site = trn_site_of_pixel(normal, max(2.0 * pixel.across, 0.3 * pixel.along));
    TrnTaps taps = TrnTaps(0, 0, 0.0);
#if TRN_MESH
    TrnCover cover = trn_cover_of_mesh(site, normal);
    vec4 far = vec4(cover.colour, cover.craggy);
#else
    TrnCover cover = trn_cover_of_ground(site);
    vec4 far = vec4(cover.colour, cover.craggy);
    if (TRN_CACHED && !TRN_DISTANT)
        taps = trn_read_near_cache(range);
    if (TRN_CACHED)
        far = trn_read_far_cache(range, pixel);
#endif
    if (!TRN_CACHED && !TRN_DISTANT) {
        taps = trn_taps_at(site, cover.strongest);
        taps.second = taps.share > 0.0 ? taps.second : taps.first;
    }

    vec3 colour = far.rgb, tilt = vec3(0.0);
    float roughness = 1.0, openness = 1.0, tone = 1.0, shelter = 1.0 + 0.4 * trn_curvature;
    if (!TRN_DISTANT) {
        // The second difference reaches the pixel across the quad's diagonal.
        float change = fwidth(float(taps.first));
        bool steady = change + fwidth(change) == 0.0;
        float closeness = min(3.0 - 3.0 * range * trn_cache_reach.w, 1.0);
        if (closeness > 0.0) {
            TrnDetail detail = trn_read_taps(taps, far.rgb, pixel, steady);
            colour *= mix(vec3(1.0), detail.colour, closeness);
            tilt = closeness * detail.tilt;
            roughness = mix(1.0, detail.roughness, closeness);
            openness = mix(1.0, detail.openness, closeness);
        }
    }
    // Grain takes over from the pictures as they fade, and leaves steep ground to the crags.
    float grainy = min(min(30.0 * pixel.across - 1.2, 10.0 * normal.y - 8.5), 1.0) * trn_materials.variation.x;
    if (grainy > 0.0) {
        // Snow is smooth, and nothing else is that bright.
        vec4 grain = trn_read_grain(pixel) * (0.26 * grainy * clamp(1.1 - 1.6 * far.b, 0.1, 1.0));
        tilt += vec3(grain.x, 0.0, grain.y);
        tone += grain.w;
    }
    // A picture at one's feet hides the crags.
    float craggy = far.a * min(150.0 * pixel.across - 1.0, 1.0);
    if (craggy > 0.0) {
        TrnRuggedness crags = trn_read_crags(normal, pixel);
        tilt += craggy * crags.tilt;
        tone += craggy * (0.55 * crags.tone + 0.3 * crags.height + 0.3 * trn_curvature);
        shelter += 0.3 * craggy * crags.height;
    }
    colour *= max(tone, 0.2);
    openness *= clamp(shelter, 0.4, 1.0);

#if !TRN_MESH
    if (TRN_IMAGERY) {
        vec4 imagery = terrain_imagery();
        imagery *= vec4(trn_tint_of(site), trn_materials.imagery.x * max(1.0 - dot(site.painted_weights, vec4(1.0)), 0.0));
        // The materials' grain shows through once the picture's own texels are larger than pixels.
        float magnified = clamp(1.0 - pixel.across / trn_materials.imagery.y, 0.0, 1.0);
        vec3 through = mix(vec3(1.0), (colour + 0.002) / (far.rgb + 0.002), magnified);
        // A photograph has been exposed already; this gives level ground about its own colour back.
        colour = mix(colour, 0.55 * imagery.rgb * through, imagery.a);
        tilt *= mix(1.0, magnified, imagery.a);
    }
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
