// The one function from a lattice point to a place on the surface. Two patches that share a point
// give it the same integers, and so get the same bits. With tessellation they may work it out in
// different stages, so it is TRN_PRECISE.

struct TrnPatch {
    ivec2 origin;
    int shift;      // A cell is 1 << shift units wide,
    int tile_shift; // and a sample of its tile this.
    ivec2 texel;    // Where its level's sample (0, 0) would lie in the atlas.
    vec4 edges;     // Weights: west, north, east, south.
    float weight;
    int corners;
    int fine_shift;   // As tile_shift and texel, for its page of fine edits. -1 if it has none.
    ivec2 fine_texel;
};

// Takes the page of a level that holds `point`, if there is one.
void trn_find_fine_heights(inout TrnPatch own, ivec2 point, int shift)
{
    shift = max(shift, trn_fine_layout.x);
    ivec2 page = point >> shift >> TRN_FINE_PAGE_SHIFT;
    ivec2 texel = trn_find_fine_page(shift - trn_fine_layout.x, page, TRN_FINE_HAS_HEIGHTS);
    own.fine_shift = texel.x < 0 ? -1 : shift;
    own.fine_texel = texel - page * TRN_FINE_PAGE_SIDE;
}

// Unpacks a trn_patch of lod/select.h.
TrnPatch trn_patch_of(uvec4 record)
{
    TrnPatch own;
    own.origin = ivec2(record.xy);
    own.shift = int(record.w >> 27);
    own.tile_shift = max(own.shift, trn_layout.x);
    own.texel = trn_slot_place(int(record.w >> 16) & 2047, trn_atlas_shift.x) * TRN_TILE_SIDE +
                TRN_TILE_BORDER - ((own.origin >> own.tile_shift) & -TRN_TILE_CELLS);
    own.edges = vec4((record.zzzz >> uvec4(0, 8, 16, 24)) & 255u);
    own.weight = float(record.w & 255u);
    own.corners = int(record.w >> 8) & 255;
    if (TRN_EDITED)
        trn_find_fine_heights(own, own.origin, own.shift);
    return own;
}

ivec2 trn_lattice_point(TrnPatch own, ivec2 vertex)
{
    return clamp(own.origin + vertex * (1 << own.shift), ivec2(0), trn_lattice.zw);
}

vec2 trn_plan(ivec2 point)
{
    return vec2(point - trn_lattice.xy) * trn_unit.xy;
}

// The weight of a sample that lies `away` cells off.
float trn_kernel(float away)
{
    if (!TRN_CUBIC)
        return 1.0 - away;
    // Catmull and Rom, 1974.
    TRN_PRECISE float weight = away < 1.0 ? (1.5 * away - 2.5) * away * away + 1.0
                                          : ((2.5 - 0.5 * away) * away - 4.0) * away + 2.0;
    return weight;
}

// A sample near the point, and the smooth surface's rise above it: their sum would lose precision.
vec2 trn_smooth_height(TrnPatch own, ivec2 point)
{
    int mask = (1 << own.tile_shift) - 1;
    // Only the map's rim lies between a coarse level's samples, and the next of them holds it.
    if (own.shift == own.tile_shift)
        return vec2(texelFetch(trn_heights, own.texel + ((point + mask) >> own.shift), 0).x, 0.0);

    vec2 t = vec2(point & mask) / float(mask + 1);
    ivec2 between = min(point & mask, 1);
    ivec2 first = TRN_CUBIC ? -between : ivec2(0);
    ivec2 last = TRN_CUBIC ? 2 * between : between;
    ivec2 cell = own.texel + (point >> own.tile_shift);

    // On a sample this reads that alone, and so gives just what a coarser patch gets.
    TRN_PRECISE vec2 height = vec2(0.0);
    ivec2 tap = first;
    do {
        float read = texelFetch(trn_heights, cell + tap, 0).x;
        vec2 away = abs(vec2(tap) - t);
        height.x = tap == first ? read : height.x;
        height.y += (read - height.x) * trn_kernel(away.x) * trn_kernel(away.y);
        tap = tap.x < last.x ? ivec2(tap.x + 1, tap.y) : ivec2(first.x, tap.y + 1);
    } while (tap.y <= last.y);
    return height;
}

// Keep and add. On a point of the page this reads that alone, as a coarser patch does.
vec2 trn_fine_height(TrnPatch own, ivec2 point)
{
    if (own.fine_shift < 0)
        return vec2(1.0, 0.0);
    int mask = (1 << own.fine_shift) - 1;
    point += own.shift == own.fine_shift ? mask : 0;
    ivec2 texel = own.fine_texel + (point >> own.fine_shift);
    vec2 first = trn_fine_height_texel(texel);
    if (own.shift == own.fine_shift || (point & mask) == ivec2(0))
        return first;
    vec2 t = vec2(point & mask) / float(mask + 1);
    ivec2 between = min(point & mask, 1);
    vec2 east = trn_fine_height_texel(texel + ivec2(between.x, 0)) - first;
    vec2 south = trn_fine_height_texel(texel + ivec2(0, between.y)) - first;
    TRN_PRECISE vec2 blend = first + (t.x * east + t.y * south +
                                      t.x * t.y * (trn_fine_height_texel(texel + between) - first - east - south));
    return blend;
}

// `detail` scales the fine displacement. `vertex` may lie outside the patch, in the tile's border.
vec3 trn_surface(TrnPatch own, ivec2 vertex, float detail)
{
    ivec2 point = trn_lattice_point(own, vertex);
    vec2 height = trn_smooth_height(own, point);
    if (TRN_EDITED) {
        vec2 edit = trn_fine_height(own, point);
        height = vec2(height.x * edit.x + edit.y, height.y * edit.x);
        detail *= edit.x;
    }
    TRN_PRECISE vec3 offset;
    offset.xz = trn_plan(point);
    offset.y = ((height.x - trn_scaling.x) * trn_scaling.y - trn_scaling.z) +
               height.y * trn_scaling.y;
#if !TRN_MESH
    if (TRN_DETAIL)
        offset.y += detail * trn_detail_height(offset);
#endif
    return offset;
}
