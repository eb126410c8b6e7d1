// Where a patch's vertices go for its weights, which run from 0 (the parent's surface) to 255.

const float TRN_FULL = 255.0;

// `place` runs from 0 to 4 along each side.
float trn_weight_at(TrnPatch own, vec2 place)
{
    return place.x == 0.0   ? own.edges.x
           : place.y == 0.0 ? own.edges.y
           : place.x == 4.0 ? own.edges.z
           : place.y == 4.0 ? own.edges.w
                            : own.weight;
}

// 1 if the driver cuts a cell from the north-west, and else -1.
int trn_diagonal_of(ivec2 cell)
{
    return ((trn_layout.y >> (4 * cell.y + cell.x)) & 1) * 2 - 1;
}

// The same for the parent's cell in which one of the patch's lies.
int trn_parent_diagonal(TrnPatch own, ivec2 cell)
{
    return trn_diagonal_of(((own.origin >> (own.shift + 1)) & 2) + (cell >> 1));
}

// The tessellator has these at hand for a patch with relief; else they are worked out.
float trn_lattice_height(TrnPatch own, ivec2 vertex);

// Vertices that the parent lacks start inside its triangles, so a split moves nothing: one on a
// parent's edge starts at the end nearer the patch's middle, and one in a parent's cell at the
// middle of its diagonal. Each of the parent's cells is then a fan round that point, whichever
// way the driver cuts the cells inside it.
struct TrnMorph {
    ivec2 vertex;
    int sources;   // 1 for vertex + towards; 2 for vertex - towards as well.
    ivec2 towards;
    float share;   // Of each source.
};

TrnMorph trn_morph_of(TrnPatch own, ivec2 vertex)
{
    float weight = trn_weight_at(own, vec2(vertex));
    ivec2 odd = vertex & 1;
    TrnMorph morph = TrnMorph(vertex, 0, odd * (2 - vertex), 0.0);
    // Only an edge rests at 0. It takes the coarser side's integers, not merely the same place.
    morph.vertex += weight == 0.0 ? morph.towards : ivec2(0);
    morph.sources = weight == 0.0 || weight == TRN_FULL ? 0 : odd.x + odd.y;
    if (morph.sources == 2)
        morph.towards = ivec2(1, trn_parent_diagonal(own, vertex));
    morph.share = (TRN_FULL - weight) / (TRN_FULL * float(max(morph.sources, 1)));
    return morph;
}

ivec2 trn_morph_source(TrnMorph morph, int source)
{
    return morph.vertex + (source + 1 < morph.sources ? -morph.towards : morph.towards);
}

// Where the vertex has got to, seen from above. It is worked out in lattice units, as a difference of
// products would round in other ways in programs that fuse them differently.
vec2 trn_morph_plan(TrnPatch own, TrnMorph morph)
{
    ivec2 point = trn_lattice_point(own, morph.vertex), pull = ivec2(0);
    for (int source = 0; source < morph.sources; source++)
        pull += trn_lattice_point(own, trn_morph_source(morph, source)) - point;
    return (vec2(point - trn_lattice.xy) + vec2(pull) * morph.share) * trn_unit.xy;
}

// For the fractional spacings, whose vertices slide. They read a blend of the patch's lattice and
// its parent's, so the heights are as coarse as their spacing.
vec3 trn_sliding_vertex(TrnPatch own, inout vec2 place)
{
    float weight = trn_weight_at(own, place);
    // An edge between unequal patches is at 0 on one side and full on the other, and must snap.
    bool on_edge = any(equal(abs(place - 2.0), vec2(2.0)));
    float snap = on_edge && weight == 0.0 ? 2.0 : on_edge && weight == TRN_FULL ? 1.0 : 1.0 / 256.0;
    place = floor(place / snap + 0.5) * snap;

    float first = 0.0;
    float rise = 0.0;
    for (int term = 0; term < 8; term++) {
        int size = 1 + (term >> 2);
        ivec2 corner = ivec2(term, term >> 1) & 1;
        vec2 cells = place / float(size);
        vec2 shares = 1.0 - abs(fract(cells) - vec2(corner));
        float share = shares.x * shares.y * (size == 1 ? weight : TRN_FULL - weight) / TRN_FULL;
        if (share > 0.0 || term == 0) {
            float height = trn_lattice_height(own, (ivec2(cells) + corner) * size);
            first = term == 0 ? height : first;
            rise += share * (height - first);
        }
    }
    vec2 from = trn_plan(trn_lattice_point(own, ivec2(place)));
    vec2 plan = from + (trn_plan(trn_lattice_point(own, ivec2(place) + 1)) - from) * fract(place);
    return vec3(plan.x, first + rise, plan.y);
}
