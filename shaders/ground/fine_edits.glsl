// What brushes and shapes have done, from the pages of draw/ground/fine_atlas.h. The edited height
// is keep * height + add.

// What shading knows of the edits at a place.
struct TrnEdits {
    vec2 tilt; // The slope is keep * the map's + this.
    float keep;
    float quiet;
    vec3 tint;     // The share that is taken from each colour, in sRGB.
    ivec4 layers;  // From 1.
    vec4 weights;
};

const TrnEdits TRN_NO_EDITS = TrnEdits(vec2(0.0), 1.0, 0.0, vec3(0.0), ivec4(0), vec4(0.0));

// The texel of the page's point (0, 0) if it has that part, and else -1.
ivec2 trn_find_fine_page(int level, ivec2 page, int part)
{
    if (level >= trn_fine_layout.y)
        return ivec2(-1);
    uint entry = trn_find_entry(TRN_POOL_COUNT, ((page.x >> 16) & 15) | ((page.y >> 12) & 0xF0), level, page);
    ivec2 slot = trn_slot_place(trn_slot_of(entry), TRN_FINE_COLUMN_SHIFT);
    return (int(entry >> TRN_PAGE_FADE_SHIFT) & part) == 0
               ? ivec2(-1)
               : slot * ivec2(TRN_FINE_SLOT_WIDTH, TRN_FINE_SLOT_HEIGHT) + TRN_FINE_PAGE_BORDER +
                     ivec2(TRN_PAGE_TABLE_WIDTH, 0);
}

vec2 trn_fine_height_texel(ivec2 texel)
{
    return uintBitsToFloat(texelFetch(trn_page_table, texel, 0).xy);
}

// A cell of a page, and the place in it. `texel` is the first of its north-west point's two.
struct TrnFineCell {
    ivec2 texel;
    vec2 t;
};

// `point` is of the fine lattice, and the place lies `beyond` it. The texel is -1 with no page.
TrnFineCell trn_find_fine_cell(int level, ivec2 point, vec2 beyond)
{
    ivec2 last = max((trn_lattice.zw >> trn_fine_layout.x) - 1, 0);
    ivec2 whole = clamp(point, ivec2(0), last);
    beyond = clamp(beyond + vec2(point - whole), 0.0, 1.0);
    ivec2 cell = whole >> level, within = cell & (TRN_FINE_PAGE_SIDE - 1);
    ivec2 page = trn_find_fine_page(level, cell >> TRN_FINE_PAGE_SHIFT, TRN_FINE_HAS_SHADING);
    ivec2 texel = page + ivec2(TRN_FINE_SLOT_HEIGHT - TRN_FINE_PAGE_BORDER + 2 * within.x, within.y);
    return TrnFineCell(page.x < 0 ? page : texel, (vec2(whole - (cell << level)) + beyond) / float(1 << level));
}

// A fifth layer is left out.
void trn_add_paint(inout TrnEdits sum, int layer, float weight)
{
    bvec4 own = equal(sum.layers, ivec4(layer));
    if (!any(own))
        own = equal(ivec4(0, 1, 2, 3), ivec4(int(dot(vec4(notEqual(sum.layers, ivec4(0))), vec4(1.0)))));
    sum.layers += ivec4(own) * (layer - sum.layers);
    sum.weights += vec4(own) * weight;
}

// Blends a cell into `sum`, which starts as no edits.
void trn_add_fine_cell(inout TrnEdits sum, TrnFineCell cell, float share, bool with_paint)
{
    for (int corner = 0; corner < 4; corner++) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        vec2 shares = abs(vec2(1 - side) - cell.t);
        float own = share * shares.x * shares.y;
        uvec2 texel = texelFetch(trn_page_table, cell.texel + ivec2(2, 1) * side, 0).xy;
        sum.tilt += own * (vec2(texel.x & 0xFFFFu, texel.x >> 16) - 32768.0) / float(TRN_FINE_TILT_STEPS);
        sum.keep -= own * float(127u - ((texel.y >> 24) & 127u)) / 127.0;
        if (!with_paint)
            continue;
        sum.tint += own * vec3((texel.yyy >> uvec3(0, 8, 16)) & 255u) / 255.0;
        texel = texelFetch(trn_page_table, cell.texel + ivec2(2, 1) * side + ivec2(1, 0), 0).xy;
        sum.quiet += own * float(texel.x >> 24) / 255.0;
        for (texel.x &= 0xFFFFFFu; texel.x != 0u; texel >>= uvec2(6, 8))
            if ((texel.x & 63u) != 0u)
                trn_add_paint(sum, int(texel.x & 63u), own * float(texel.y & 255u) / 255.0);
    }
}

// Up to `levels` are tried, as coarser pages stand in for those that have not come. The first has
// only `share`, and the rest is the next one's.
TrnEdits trn_read_fine_levels(ivec2 point, vec2 beyond, int level, int levels, float share, bool with_paint)
{
    TrnEdits sum = TRN_NO_EDITS;
    float left = 1.0;
    for (int end = level + levels; level < end && left > 0.0; level++) {
        TrnFineCell cell = trn_find_fine_cell(level, point, beyond);
        if (cell.texel.x >= 0) {
            trn_add_fine_cell(sum, cell, left * share, with_paint);
            left -= left * share;
        }
        share = 1.0;
    }
    return sum;
}

// The place on the fine lattice, and the level that its distance asks for.
TrnTexel trn_fine_texel_at(vec3 offset)
{
    vec2 place = trn_fine_place.xy + offset.xz / (trn_unit.xy * float(1 << trn_fine_layout.x));
    TrnTexel texel = trn_level_for_distance(trn_squared_distance(offset) * trn_fine_place.z,
                                            max(trn_fine_layout.y - 1, 0));
    texel.place = fract(place);
    texel.whole = (trn_lattice.xy >> trn_fine_layout.x) + ivec2(floor(place));
    return texel;
}

TrnEdits trn_edits_at(vec3 offset, bool with_paint)
{
    if (!TRN_EDITED)
        return TRN_NO_EDITS;
    TrnTexel texel = trn_fine_texel_at(offset);
    return trn_read_fine_levels(texel.whole, texel.place, texel.level,
                                trn_fine_layout.z + int(texel.share < 1.0), texel.share, with_paint);
}

// For a cache's texel, at a point of the vertices' lattice and 1 << `shift` from the next.
TrnEdits trn_edits_on_lattice(ivec2 point, int shift)
{
    if (!TRN_EDITED)
        return TRN_NO_EDITS;
    int finest = trn_fine_layout.x;
    return trn_read_fine_levels(point >> finest, vec2(point & ((1 << finest) - 1)) / float(1 << finest),
                                max(shift - finest, 0), TRN_FINE_STAND_INS, 1.0, true);
}

bool trn_is_cut(vec3 offset)
{
    if (!TRN_EDITED)
        return false;
    TrnTexel texel = trn_fine_texel_at(offset);
    for (int level = texel.level; level < texel.level + trn_fine_layout.z; level++) {
        TrnFineCell cell = trn_find_fine_cell(level, texel.whole, texel.place);
        if (cell.texel.x >= 0)
            return texelFetch(trn_page_table, cell.texel + ivec2(2, 1) * ivec2(cell.t + 0.5), 0).y >= 0x80000000u;
    }
    return false;
}

// The slope as drawn and the curvature, from what the slope pages hold.
vec3 trn_edited_shape(vec3 read, TrnEdits edits)
{
    vec3 shape = vec3(read.xy * trn_scaling.y, trn_decode_curvature(read.z));
    if (TRN_EDITED)
        shape = shape * edits.keep + vec3(edits.tilt, 0.0);
    return shape;
}
