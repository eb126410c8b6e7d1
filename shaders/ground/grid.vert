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
    trn_emit_vertex(record, levels, place);
}
