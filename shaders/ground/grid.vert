// The vertex-only back end: one instance of a small grid for each patch.

layout(location = 0) in vec2 place;
layout(location = 1) in uvec4 record;
#if TRN_RELIEF
layout(location = 2) in uint levels;
#else
const uint levels = 0u;
#endif

float trn_lattice_height(TrnPatch own, ivec2 vertex)
{
    return trn_surface(own, vertex, 1.0).y;
}

void main()
{
#if TRN_RELIEF
    // A grid has the inner level on its edges too, and those vertices must fold the same way.
    float steps = float(1 << trn_segment_bits(levels, 4)) / 4.0;
    trn_emit_vertex(record, levels, vec2(trn_fold_into_fans(ivec2(place * steps + 0.5), levels)) / steps);
#else
    trn_emit_vertex(record, levels, place);
#endif
}
