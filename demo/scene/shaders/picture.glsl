// The picture of the ground, and how far away it is.

#if SAMPLES > 1
uniform sampler2DMS colours, depths;
#else
uniform sampler2D colours, depths;
#endif
uniform float near_plane;
uniform mat3 to_pixels; // From a direction to (x, y, 1) in pixels, times its length along the view.
uniform ivec2 last_pixel;

// The near plane's distance over the ground's, and 0 for the sky: the far plane is at infinity.
float nearness_at(ivec2 pixel, int sample_index)
{
    float depth = texelFetch(depths, pixel, sample_index).x;
    return REVERSED_DEPTH == 1 ? depth : 1.0 - depth;
}

// Along the view.
float depth_of(float nearness)
{
    return near_plane / max(nearness, 1e-20);
}

// Where the sky shows, this is whatever an earlier frame left.
vec3 colour_at(ivec2 pixel, int sample_index)
{
    return clamp(texelFetch(colours, pixel, sample_index).rgb, 0.0, 60000.0);
}

// The ground that a mirror at `point` shows along `mirrored`, and its coverage. Ground above the
// screen's top is taken to go on as it ends.
vec4 mirrored_ground(vec3 point, vec3 mirrored)
{
    const int STEPS = 10, HALVINGS = 4;
    vec3 from = to_pixels * point, to = to_pixels * mirrored * length(point);
    float along = 0.0, stride = 0.995 / float(STEPS);
    int halvings = 0;
    ivec2 hit = ivec2(-1);
    for (int i = 0; i < STEPS + HALVINGS && halvings <= HALVINGS && along + stride < 1.0; ++i) {
        vec3 at = mix(from, to, along + stride);
        ivec2 pixel = ivec2(clamp(at.xy / max(at.z, 1e-6), vec2(0.0), vec2(last_pixel)));
        float depth = depth_of(nearness_at(pixel, 0));
        if (depth < at.z / (1.0 - along - stride) && depth > 0.9 * from.z)
            hit = pixel;
        else
            along += stride;
        if (hit.x >= 0) {
            stride /= 2.0;
            ++halvings;
        }
    }
    return hit.x >= 0 ? vec4(colour_at(hit, 0), 1.0) : vec4(0.0);
}
