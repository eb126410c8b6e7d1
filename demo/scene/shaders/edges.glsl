// Smooths silhouettes in a picture with one sample a pixel, in the manner of Reshetov's
// "Morphological antialiasing". It goes by depth alone, so textures stay sharp.

#if SAMPLES == 1
uniform vec2 pixel_size;
// Pixels that a step is followed, each way. Were it a constant, the search would be unrolled, and
// its registers would slow down every pixel.
uniform int edge_reach;

const float EDGE_JUMP = 0.02; // The least change in depth, as a share of it.

float nearness_near(ivec2 pixel)
{
    return nearness_at(clamp(pixel, ivec2(0), last_pixel), 0);
}

// How far it is to where the silhouette steps into this pixel's row. `middle` is a nearness
// between its two sides, and `side` has the sign of this one's.
float distance_to_step(ivec2 pixel, ivec2 along, float middle, float side)
{
    int steps = 0;
    bool found;
    do {
        ++steps;
        found = (nearness_near(pixel + steps * along) - middle) * side < 0.0;
    } while (!found && steps < edge_reach);
    return found ? float(steps) - 0.5 : 1e3;
}

// This pixel's nearness, and the changes from it to the right, up, to the left and down.
float read_cross(out vec4 around)
{
#ifdef GL_ARB_texture_gather
    vec4 upper = textureGather(depths, (gl_FragCoord.xy + 0.5) * pixel_size);
    vec4 lower = textureGather(depths, (gl_FragCoord.xy - 0.5) * pixel_size);
    around = (vec4(upper.zx, lower.xz) - upper.w) * (REVERSED_DEPTH == 1 ? 1.0 : -1.0);
    return REVERSED_DEPTH == 1 ? upper.w : 1.0 - upper.w;
#else
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = nearness_at(pixel, 0);
    around = vec4(nearness_near(pixel + ivec2(1, 0)), nearness_near(pixel + ivec2(0, 1)),
                  nearness_near(pixel - ivec2(1, 0)), nearness_near(pixel - ivec2(0, 1))) - own;
    return own;
#endif
}

// The way to the neighbour across a silhouette, and in z how much of this pixel is rightly its.
vec3 find_edge(ivec2 pixel, float own, vec4 around)
{
    // Nearness is linear over a plane, however steeply that is seen.
    vec2 bends = abs(around.xy + around.zw);
    if (max(bends.x, bends.y) <= EDGE_JUMP * own)
        return vec3(0.0);

    bool level = bends.y >= 0.8 * bends.x;
    vec2 jumps = level ? around.yw : around.xz;
    bool forward = abs(jumps.x) > abs(jumps.y);
    float jump = forward ? jumps.x : jumps.y;
    ivec2 across = (level ? ivec2(0, 1) : ivec2(1, 0)) * (forward ? 1 : -1);
    float middle = own + 0.5 * jump;
    float ahead = distance_to_step(pixel, across.yx, middle, -jump);
    float behind = distance_to_step(pixel, -across.yx, middle, -jump);
    ivec2 away = ahead < behind ? -across.yx : across.yx;
    float to_step = min(ahead, behind);
    float run = to_step + min(distance_to_step(pixel + across, away, middle, jump),
                              min(max(ahead, behind), 2.0 * float(edge_reach)));
    return vec3(across, max(0.5 - to_step / run, 0.0));
}
#endif
