// Works out one texel of the far cache or, without TRN_FAR_CACHE, of the near one.

TRN_LINK(0) flat in ivec4 trn_window;
#if TRN_FAR_CACHE
layout(location = 0) out vec4 trn_texel;
#else
layout(location = 0) out uvec2 trn_texel;
#endif

// The finest page at or above `level`: the place in its atlas, or -1 if there is none. Pages count
// as soon as they arrive, since what they change is then filled again.
vec2 trn_finest_page(int layer, int level, vec3 offset)
{
    TrnTexel texel = trn_texel_at(layer, offset);
    vec3 page = vec3(-1.0);
    for (level = clamp(level, 0, trn_page_anchor[layer].z);
         page.z < 0.0 && level <= trn_page_anchor[layer].z; level++)
        page = trn_find_page(layer, level, texel);
    return page.z < 0.0 ? vec2(-1.0) : page.xy;
}

// Filtered here: the hardware's 256 steps would show in the relief, and part it from the queries.
vec4 trn_filter_exactly(sampler2D atlas, vec2 place)
{
    ivec2 first = ivec2(place - 0.5);
    vec2 t = place - 0.5 - vec2(first);
    return mix(mix(texelFetch(atlas, first, 0), texelFetch(atlas, first + ivec2(1, 0), 0), t.x),
               mix(texelFetch(atlas, first + ivec2(0, 1), 0), texelFetch(atlas, first + 1, 0), t.x), t.y);
}

vec4 trn_picture_at(int layer, vec3 offset, float footprint)
{
    if (!trn_picture_covers(layer, offset))
        return vec4(0.0);
    float texels = footprint * length(trn_page_axes[layer].xy);
    vec2 place = trn_finest_page(layer, int(floor(log2(texels) + 0.01)), offset);
    return place.x < 0.0 ? vec4(0.0) : trn_filter_exactly(trn_pictures, place);
}

#if !TRN_FAR_CACHE
struct TrnRival {
    int tap;
    float standing; // Compares as trn_share_by_height does.
};

TrnRival trn_highest_tap(trn_site site, int layer, float weight)
{
    vec4 axes = weight * trn_axis_shares(site.normal_x, site.normal_y, site.normal_z);
    trn_band band = trn_band_at(0, site, layer);
    TrnRival highest = TrnRival(0, -1e9);
    for (int part = 0; part < 6; part++) {
        float own = axes[part >> 1] * ((part & 1) == 0 ? 1.0 - band.onward : band.onward);
        if (own <= 0.0)
            continue;
        int number = (band.number + (part & 1)) & 7;
        float standing = log(own) + 12.0 * trn_project_displacement(0, site, layer, part >> 1, number,
                                                                   trn_materials.scales[layer].x).value;
        if (standing > highest.standing)
            highest = TrnRival(trn_tap(layer, part >> 1, number), standing);
    }
    return highest;
}

// Two layers leave no tap for blending bands, axes or a third layer. Giving each place to the highest
// of those makes their borders follow the pictures' own cracks.
TrnTaps trn_choose_by_height(TrnTaps taps, trn_site site, TrnStrongest best)
{
    if (((taps.first ^ taps.second) & 31) == 0)
        return taps;
    float standing = -1e9;
    // The pair's colours must still add up to about the far cache's.
    float second = trn_materials.means[best.layers.y].g, third = trn_materials.means[best.layers.z].g;
    int rivals = best.weights.z > 0.0 && max(second, third) < 1.6 * min(second, third) ? 3 : 2;
    for (int rank = 0; rank < rivals; rank++) {
        TrnRival rival = trn_highest_tap(site, best.layers[rank], best.weights[rank]);
        if (rank == 0) {
            taps.first = rival.tap;
        } else if (rival.standing > standing) {
            taps.second = rival.tap;
            standing = rival.standing;
        }
    }
    return taps;
}
#endif

void main()
{
    int level = trn_window.z;
    ivec2 texel = trn_window.xy + ((ivec2(gl_FragCoord.xy) - trn_window.xy) & (trn_window.w - 1));
    ivec2 point = min(clamp(texel, ivec2(0), (trn_lattice.zw >> level) + 1) << level, trn_lattice.zw);
    float footprint = max(trn_unit.x, trn_unit.y) * float(1 << level);

    vec3 offset = trn_resident_surface(point, level - trn_layout.x);
    vec2 page = max(trn_finest_page(0, level - trn_layout.x, offset), 0.5);
    TrnEdits edits = trn_edits_on_lattice(point, level);
    vec3 shape = trn_edited_shape(vec3(trn_filter_exactly(trn_slopes, page).xy, trn_filter_exactly(trn_curvatures, page).x), edits);
    vec3 normal = normalize(vec3(-shape.x, 1.0, -shape.y));
    trn_site site = trn_paint_site(trn_site_at(offset, normal, shape.z, footprint), edits);
    if (trn_materials.imagery.z > 0.0) {
        site.first_splat = trn_picture_at(2, offset, footprint);
        site.second_splat = trn_picture_at(3, offset, footprint);
    }
    trn_noises noise = trn_noises_at(site.x, site.z, footprint);
    trn_placer placer = trn_begin_placing(0, site, noise);
    TrnCover cover = trn_cover_at(site, placer, noise);
#if TRN_FAR_CACHE
    trn_texel = vec4(sqrt(cover.colour / trn_materials.variation.y), 0.5 * cover.craggy);
#else
    float height = 0.0;
    if (level < trn_cache_near.w && level >= trn_layout.w)
        height = trn_relief_height(0, site, placer, trn_picture_at(1, offset, footprint).a);
    TrnTaps taps = trn_taps_at(site, cover.strongest);
    // From afar, the borders are too small to show.
    if (footprint < 0.2)
        taps = trn_choose_by_height(taps, site, cover.strongest);
    if (taps.share > 0.5)
        taps = TrnTaps(taps.second, taps.first, 1.0 - taps.share);
    trn_texel = trn_pack_near(taps.first, taps.second, taps.share, normal.xz, height);
#endif
}
