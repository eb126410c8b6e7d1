// Displaces the tessellated quad. With u east and v south, clockwise faces up.

#if TRN_FRACTIONAL_EVEN
layout(quads, fractional_even_spacing, cw) in;
#elif TRN_FRACTIONAL_ODD
layout(quads, fractional_odd_spacing, cw) in;
#else
layout(quads, equal_spacing, cw) in;
#endif

patch in uvec4 trn_record;
#if TRN_RELIEF
patch in uint trn_levels;
in float trn_vertex_height[];
#else
const uint trn_levels = 0u;
#endif

// Fine displacement filters a picture, which the control stage may round differently.
float trn_lattice_height(TrnPatch own, ivec2 vertex)
{
#if TRN_RELIEF && !TRN_DETAIL
    return trn_vertex_height[5 * vertex.y + vertex.x];
#else
    return trn_surface(own, vertex, 1.0).y;
#endif
}

void main()
{
    trn_emit_vertex(trn_record, trn_levels, 4.0 * gl_TessCoord.xy);
}
