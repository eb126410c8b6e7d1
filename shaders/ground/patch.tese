// Displaces the tessellated quad. With u east and v south, clockwise faces up.

#if TRN_FRACTIONAL_EVEN
layout(quads, fractional_even_spacing, cw) in;
#elif TRN_FRACTIONAL_ODD
layout(quads, fractional_odd_spacing, cw) in;
#else
layout(quads, equal_spacing, cw) in;
#endif

patch in uvec4 trn_record;

void main()
{
    trn_emit_vertex(trn_record, 4.0 * gl_TessCoord.xy);
}
