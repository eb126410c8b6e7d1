// Cuts the span between the middle two of four points into segments of a few pixels.

layout(vertices = 4) out;
uniform vec2 half_size;

void main()
{
    const float SEGMENT_PIXELS = 4.0, MOST_SEGMENTS = 32.0;
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    vec4 from = gl_in[1].gl_Position, to = gl_in[2].gl_Position;
    vec2 across = (to.xy / max(to.w, 1e-3) - from.xy / max(from.w, 1e-3)) * half_size;
    // Three lines side by side make one that is thick enough to see.
    gl_TessLevelOuter[0] = max(from.w, to.w) > 0.0 ? 3.0 : 0.0;
    gl_TessLevelOuter[1] = clamp(length(across) / SEGMENT_PIXELS, 1.0, MOST_SEGMENTS);
}
