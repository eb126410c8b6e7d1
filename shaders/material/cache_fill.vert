// Covers a rectangle of a cache's texels.

layout(location = 0) in vec2 corner;    // From 0 to 1.
layout(location = 1) in uvec4 rectangle; // Left, top, right and bottom.
layout(location = 2) in uvec4 window;    // The first texel that the level holds; level; side.
TRN_LINK(0) flat out ivec4 trn_window;

void main()
{
    trn_window = ivec4(window);
    vec2 texel = mix(vec2(rectangle.xy), vec2(rectangle.zw), corner);
    gl_Position = vec4(2.0 * texel / float(window.w) - 1.0, 0.0, 1.0);
}
