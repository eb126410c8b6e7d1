// Reads the relief from the near cache, whose texels lie on the vertices' own lattice.
//
// The level follows the distance alone, and blends into the next as triangles of that next level
// would. So the relief is a function of the place. It does not depend on how finely a patch is cut,
// as long as that is fine enough, and a patch can change its levels without moving the surface.

#if TRN_RELIEF

// The share of each doubling of the distance before a level starts to blend into the next.
const float TRN_RELIEF_REST = 0.4;

// The level for a smooth position, and the next one's share as the fraction.
float trn_relief_level(vec3 offset)
{
    float range = max(trn_distance(offset), length(offset.xz - trn_relief_centre.xy));
    float nearness = clamp((trn_relief_centre.z - range) * trn_relief_centre.w, 1e-6, 1.0);
    float onward = (range - TRN_COARSENING_FROM) / (TRN_COARSENING_TO - TRN_COARSENING_FROM);
    float coarsening = mix(1.0, trn_pixel_sizes.w, clamp(onward, 0.0, 1.0));
    float level = max(log2(range * coarsening * trn_relief.y / nearness), trn_relief.z);
    return floor(level) + clamp((fract(level) - TRN_RELIEF_REST) / (1.0 - TRN_RELIEF_REST), 0.0, 1.0);
}

uvec2 trn_relief_texel(int level, ivec2 texel)
{
    return texelFetch(trn_near_cache, ivec3(texel & (trn_cache_near.z - 1), level - trn_layout.z), 0).xy;
}

// What takes the place of t.x * t.y in a bilinear blend, to make it two triangles. The diagonal
// runs from the north-west at 1 and from the north-east at -1; 0 leaves the cell bilinear.
float trn_twist(vec2 t, float diagonal)
{
    float both = t.x * t.y;
    return both + diagonal * (diagonal > 0.0 ? min(t.x, t.y) - both : both - max(t.x + t.y - 1.0, 0.0));
}

// How a patch's cells are cut at a point: its parent's diagonal, its own, and its own share.
struct TrnCut {
    float parent, own, weight;
    int shift; // The patch's.
};

// Cells that are coarser than the mesh can ever be have no diagonal.
float trn_cut_twist(TrnCut cut, vec2 t, int level)
{
    float own = trn_twist(t, level <= cut.shift ? cut.own : 0.0);
    if (cut.weight == 1.0)
        return own;
    float parent = trn_twist(t, level <= cut.shift + 1 ? cut.parent : 0.0);
    return parent + (own - parent) * cut.weight;
}

// The smooth normal's x, the height, and the normal's z.
vec3 trn_relief_of_level(int level, ivec2 point, TrnCut cut)
{
    ivec2 texel = point >> level, within = point & ((1 << level) - 1);
    vec3 first = trn_unpack_relief(trn_relief_texel(level, texel));
    if (within != ivec2(0)) {
        vec2 t = vec2(within) / float(1 << level);
        vec3 east = trn_unpack_relief(trn_relief_texel(level, texel + ivec2(1, 0))) - first;
        vec3 south = trn_unpack_relief(trn_relief_texel(level, texel + ivec2(0, 1))) - first;
        vec3 twist = trn_unpack_relief(trn_relief_texel(level, texel + 1)) - first - east - south;
        first += t.x * east + t.y * south + trn_cut_twist(cut, t, level) * twist;
    }
    return first * vec3(1.0 / 2047.0, trn_relief.x / 8191.0, 1.0 / 2047.0);
}

vec3 trn_normal_from(vec2 leaning)
{
    return vec3(leaning.x, sqrt(max(1.0 - dot(leaning, leaning), 0.0)), leaning.y);
}

// How far a lattice point moves. `offset` is its smooth position.
vec3 trn_relief_push(ivec2 point, vec3 offset, TrnCut cut)
{
    float place = trn_relief_level(offset);
    int level = int(place);
    float onward = place - float(level);
    if (level >= trn_cache_near.w)
        return vec3(0.0);
    vec3 relief = trn_relief_of_level(level, point, cut);
    if (onward > 0.0) {
        vec3 next = relief * vec3(1.0, 0.0, 1.0);
        if (level + 1 < trn_cache_near.w)
            next = trn_relief_of_level(level + 1, point, cut);
        relief += (next - relief) * onward;
    }
    // The map's rim stays over its outline.
    vec2 inset = vec2(min(point, trn_lattice.zw - point)) * trn_unit.xy;
    vec3 direction = trn_normal_from(relief.xz);
    direction.xz *= min(inset / (2.0 * trn_relief.x), 1.0);
    return direction * relief.y;
}

#if TRN_SHADED
float trn_relief_step(int level, ivec2 texel)
{
    return trn_unpack_height(trn_relief_texel(level, texel));
}

// Finite differences of one level's heights, across the two cells round a point along each axis.
vec2 trn_relief_differences(int level, ivec2 point)
{
    ivec2 nearest = (point + (1 << level >> 1)) >> level;
    vec2 t = vec2(point - (nearest << level)) / float(1 << level) + 0.5;
    float middle = trn_relief_step(level, nearest);
    vec2 before = vec2(trn_relief_step(level, nearest - ivec2(1, 0)), trn_relief_step(level, nearest - ivec2(0, 1)));
    vec2 after = vec2(trn_relief_step(level, nearest + ivec2(1, 0)), trn_relief_step(level, nearest + ivec2(0, 1)));
    return mix(middle - before, after - middle, t) * (trn_relief.x / 8191.0) / (trn_unit.xy * float(1 << level));
}

// What the relief adds to the smooth surface's unit normal, and how much of it is left at this
// distance.
vec4 trn_relief_tilt_at(ivec2 point, vec3 offset, vec3 normal)
{
    float place = trn_relief_level(offset);
    int level = int(place);
    float onward = place - float(level);
    vec2 rise = vec2(0.0);
    if (level < trn_cache_near.w)
        rise = (1.0 - onward) * trn_relief_differences(level, point);
    if (onward > 0.0 && level + 1 < trn_cache_near.w)
        rise += onward * trn_relief_differences(level + 1, point);
    vec3 gradient = vec3(rise.x, 0.0, rise.y);
    return vec4(normal * dot(normal, gradient) - gradient, clamp(float(trn_cache_near.w) - place, 0.0, 1.0));
}
#endif
#endif
