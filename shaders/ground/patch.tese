// Displaces the tessellated quad. With u east and v south, clockwise faces up.

layout(quads, TRN_SPACING, cw) in;

TRN_LINK(0) patch in uvec4 trn_record;
#if TRN_RELIEF
TRN_LINK(1) patch in uint trn_levels;
TRN_LINK(2) in float trn_vertex_height[];
#else
const uint trn_levels = 0u;
#endif

// Fine displacement filters a picture, which the control stage may round differently.
float trn_lattice_height(TrnPatch own, ivec2 vertex)
{
#if TRN_RELIEF
    if (!TRN_DETAIL)
        return trn_vertex_height[5 * vertex.y + vertex.x];
#endif
    return trn_surface(own, vertex, 1.0).y;
}

void main()
{
    trn_emit_vertex(trn_record, trn_levels, 4.0 * gl_TessCoord.xy);
}
