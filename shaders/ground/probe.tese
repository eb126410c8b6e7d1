// A test patch that fills the viewport, and shows how this driver cuts a quad.

layout(quads, equal_spacing, cw) in;

patch in float trn_number;
out vec3 trn_position;

void main()
{
    trn_position = vec3(4.0 * gl_TessCoord.x, trn_number, 4.0 * gl_TessCoord.y);
    gl_Position = vec4(2.2 * gl_TessCoord.xy - 1.0, 0.0, 1.0);
}
