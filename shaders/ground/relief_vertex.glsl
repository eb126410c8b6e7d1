// A vertex of a patch that relief cuts more finely than its 4 x 4 cells.
//
// Its smooth height is that of the patch's own triangles, which the error limit already holds, so
// cutting finer changes nothing but the relief.

#if TRN_RELIEF
struct TrnReliefVertex {
    ivec2 point;
    vec3 offset, push; // On the smooth surface, and what relief adds to that.
};

// Unpacks trn_relief_patch.levels of lod/relief_levels.h.
int trn_segment_bits(uint levels, int which)
{
    return int((levels >> (4 * which)) & 15u);
}

// The height of a vertex of the 4 x 4 cells, as far as its weight has brought it from the parent's.
float trn_morphed_height(TrnPatch own, ivec2 vertex, TrnCut cut)
{
    float height = trn_lattice_height(own, vertex), weight = trn_weight_at(own, vec2(vertex));
    ivec2 odd = vertex & 1;
    if (weight == TRN_FULL || odd == ivec2(0))
        return height;
    ivec2 along = odd.x + odd.y == 2 ? ivec2(1, int(cut.parent)) : odd;
    float parent = 0.5 * (trn_lattice_height(own, vertex - along) + trn_lattice_height(own, vertex + along));
    return parent + (height - parent) * (weight / TRN_FULL);
}

// `vertex` counts steps of 1 / 64 of the patch's side. `size` is 2 on an edge that rests on a
// coarser patch, which then gets the same numbers to work with.
TrnReliefVertex trn_fine_vertex(TrnPatch own, ivec2 vertex, int size)
{
    ivec2 along = own.shift >= 4 ? vertex << (own.shift - 4) : vertex >> (4 - own.shift);
    ivec2 point = min(own.origin + along, trn_lattice.zw);
    ivec2 first = (vertex >> 4) & -size;
    first = ivec2(point.x == trn_lattice.z ? 4 : first.x, point.y == trn_lattice.w ? 4 : first.y);
    ivec2 from = trn_lattice_point(own, first);
    vec2 t = vec2(point - from) / vec2(max(trn_lattice_point(own, first + size) - from, 1));

    ivec2 cell = min(first, 3);
    TrnCut cut = TrnCut(float(trn_parent_diagonal(own, cell)), float(trn_diagonal_of(cell)),
                        own.weight / TRN_FULL, own.shift);
    vec4 shares = vec4(1.0, t, 0.0);
    shares.w = t.x > 0.0 && t.y > 0.0 ? trn_cut_twist(cut, t, own.shift) : 0.0;
    shares = vec4(0.0, shares.yz - shares.w, shares.w);
    float height = 0.0, rise = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        if (corner == 0 || shares[corner] != 0.0) {
            float read = trn_morphed_height(own, first + size * ivec2(corner & 1, corner >> 1), cut);
            height = corner == 0 ? read : height;
            rise += shares[corner] * (read - height);
        }
    }
    vec2 plan = trn_plan(point);
    vec3 offset = vec3(plan.x, height + rise, plan.y);
    return TrnReliefVertex(point, offset, trn_relief_push(point, offset, cut));
}

// A patch and its parent cut their cells along different diagonals. So while its weight eases, a
// patch has twice the segments inside, and each cell is a fan round its middle, which can then rise
// from one diagonal to the other. The middles of the cells' sides fold onto their corners, like the
// sails of a windmill, which makes that fan whichever way the driver cuts.
ivec2 trn_fold_into_fans(ivec2 vertex, uint levels)
{
    ivec2 odd = vertex & 1;
    if (trn_segment_bits(levels, 5) == 1 && odd.x != odd.y)
        vertex += odd * (((((vertex.x >> 1) + (vertex.y >> 1)) & 1) == odd.x) ? 1 : -1);
    return vertex;
}

// Moves a vertex of the patch's grid onto the vertices that are in use, and returns it in steps of
// 1 / 64. `side` is the edge that it lies on, or -1.
ivec2 trn_fold_vertex(vec2 place, uint levels, int side)
{
    int bits = trn_segment_bits(levels, side < 0 ? 4 : side);
    ivec2 vertex = ivec2(place * float(1 << bits) / 4.0 + 0.499);
    return (side < 0 ? trn_fold_into_fans(vertex, levels) : vertex) << (6 - bits);
}

// Where relief asks for no finer cut, vertices morph as those of any patch do. Every vertex that two
// patches can share comes from the one call of trn_fine_vertex, as a compiler may round two alike
// calls differently.
TrnReliefVertex trn_relief_vertex(TrnPatch own, uint levels, inout vec2 place)
{
    int side = place.x == 0.0 ? 0 : place.y == 0.0 ? 1 : place.x == 4.0 ? 2 : place.y == 4.0 ? 3 : -1;
    int size = side >= 0 && trn_weight_at(own, place) == 0.0 ? 2 : 1;
    TrnMorph morph = TrnMorph(ivec2(0), 0, ivec2(0), 0.0);
    ivec2 vertex;
    if (trn_segment_bits(levels, side < 0 ? 4 : side) + size > 3) {
        vertex = trn_fold_vertex(place, levels, side);
    } else {
        if (TRN_FRACTIONAL_EVEN || TRN_FRACTIONAL_ODD) {
            vec3 slid = trn_sliding_vertex(own, place);
            if (place != floor(place) || trn_morph_of(own, ivec2(place)).sources > 0) {
                ivec2 point = min(own.origin + ivec2(place * float(1 << own.shift) + 0.5), trn_lattice.zw);
                return TrnReliefVertex(point, slid, trn_relief_push(point, slid, TrnCut(0.0, 0.0, 1.0, 0)));
            }
        }
        morph = trn_morph_of(own, ivec2(place + 0.5));
        vertex = 16 * morph.vertex;
        size = 1;
        own.weight = TRN_FULL;
        own.edges = vec4(TRN_FULL);
    }
    place = vec2(vertex) / 16.0;

    TrnReliefVertex made, at_full;
    for (int source = -1; source < morph.sources; source++) {
        TrnReliefVertex read = trn_fine_vertex(own, source < 0 ? vertex : 16 * trn_morph_source(morph, source), size);
        if (source < 0) {
            made = at_full = read;
        } else {
            made.offset.y += (read.offset.y - at_full.offset.y) * morph.share;
            made.push += (read.push - at_full.push) * morph.share;
        }
    }
    if (morph.sources > 0)
        made.offset.xz = trn_morph_plan(own, morph);
    return made;
}
#endif
