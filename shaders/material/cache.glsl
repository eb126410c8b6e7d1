// The material caches: squares of texels round the eye, each level twice as wide as the last.
// draw/look/material_cache.h describes them. Texel (i, j) of level k is at lattice point
// (i << k, j << k), and is stored at i and j modulo the side.

// The place in texels of a level.
vec2 trn_cache_place(int level, vec2 plan)
{
    return plan * trn_cache_levels[level].xy + trn_cache_levels[level].zw;
}

// A texel of the near cache has two taps in 20 bits, the share in 6, the smooth normal's x and z in
// 12 each, and the relief's height in 14.
uvec2 trn_pack_near(int first_tap, int second_tap, float share, vec2 normal, float height)
{
    uvec2 leaning = uvec2(normal * 2047.0 + 2048.5);
    uint raised = uint(clamp(height / trn_relief.x, -1.0, 1.0) * 8191.0 + 8192.5);
    uint second = uint(min(share, 0.5) * 126.0 + 0.5);
    uint taps = uint(first_tap | (second > 0u ? second_tap : first_tap) << 10);
    return uvec2(taps | leaning.x << 20, second | leaning.y << 6 | raised << 18);
}

float trn_unpack_share(uvec2 texel)
{
    return float(texel.y & 63u) / 126.0;
}

// In steps of the 14 bits.
float trn_unpack_height(uvec2 texel)
{
    return float(int(texel.y >> 18) - 8192);
}

// The normal's x, the height and the normal's z, in steps.
vec3 trn_unpack_relief(uvec2 texel)
{
    return vec3(int(texel.x >> 20) - 2048, trn_unpack_height(texel), int((texel.y >> 6) & 4095u) - 2048);
}
