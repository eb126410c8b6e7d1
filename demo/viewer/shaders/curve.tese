// A Catmull-Rom spline, in clip space.

layout(isolines, equal_spacing) in;
uniform vec2 half_size;

void main()
{
    vec4 a = gl_in[0].gl_Position, b = gl_in[1].gl_Position;
    vec4 c = gl_in[2].gl_Position, d = gl_in[3].gl_Position;
    float t = gl_TessCoord.x, line = round(3.0 * gl_TessCoord.y);
    gl_Position = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
    gl_Position.xy += vec2(line == 1.0, line == 2.0) / half_size * gl_Position.w;
}
