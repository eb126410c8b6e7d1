// Two test patches of 4 x 4 cells, one above the other, with a pixel in the middle of each cell.

layout(quads, equal_spacing, cw) in;

TRN_LINK(0) patch in float trn_number;
TRN_LINK(0) out vec4 trn_terms;

void main()
{
    vec2 place = 4.0 * gl_TessCoord.xy;
    trn_terms = vec4(place, place.x * place.y, dot(place, place));
    gl_Position = vec4(2.0 * gl_TessCoord.x - 1.0, gl_TessCoord.y + trn_number - 1.0, 0.0, 1.0);
}
