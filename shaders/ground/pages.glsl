// Slopes, holes and pictures, read from pages. A page's level follows the distance alone, so the
// result is a function of the place: the mesh, and which patch asks, make no difference.

// The share of each level, as a logarithm of distance, that blends into the next.
const float TRN_PAGE_BLEND = 0.3;

struct TrnTexel {
    vec2 place;
    ivec2 whole;
    int level;
    float share; // Of that level; the rest is the next one's.
};

vec2 trn_page_place(int layer, vec3 offset)
{
    vec4 axes = trn_page_axes[layer];
    return trn_page_reach[layer].xy + offset.x * axes.xy + offset.z * axes.zw;
}

// Gives the level and its share. `squared` is the square of the distance over level 0's reach.
TrnTexel trn_level_for_distance(float squared, int top)
{
    // A float's bits are nearly its logarithm: here 1 << 24 for each doubling of the distance.
    int depth = floatBitsToInt(squared) - floatBitsToInt(0.25);
    int level = clamp(depth >> 24, 0, top);
    float share = float(((level + 1) << 24) - depth) / (TRN_PAGE_BLEND * float(1 << 24));
    return TrnTexel(vec2(0.0), ivec2(0), level, level == top ? 1.0 : min(share, 1.0));
}

TrnTexel trn_texel_at(int layer, vec3 offset)
{
    TrnTexel texel = trn_level_for_distance(trn_squared_distance(offset) * trn_page_reach[layer].z,
                                            trn_page_anchor[layer].z);
    vec4 bounds = trn_page_bounds[layer];
    texel.place = clamp(trn_page_place(layer, offset), bounds.xy, bounds.zw);
    texel.whole = trn_page_anchor[layer].xy + ivec2(floor(texel.place));
    return texel;
}

int trn_slot_of(uint entry)
{
    return int((entry & ((1u << TRN_PAGE_FADE_SHIFT) - 1u)) >> TRN_PAGE_SLOT_SHIFT);
}

// A tile's entry in one of the tables, which is 0 if it is absent.
uint trn_find_entry(int table, int layer, int level, ivec2 tile)
{
    uint place = uint((tile.x & 0xFFFF) | (tile.y << 16));
    uint kind = uint(1 + level + TRN_PAGE_KINDS_A_LAYER * layer);
    uint index = (place * TRN_PAGE_HASH_PLACE_FACTOR + kind * TRN_PAGE_HASH_KIND_FACTOR) >>
                 (32 - TRN_PAGE_TABLE_BITS);
    uvec2 entry;
    do {
        uint row = index / uint(TRN_PAGE_TABLE_WIDTH) % uint(TRN_PAGE_TABLE_ROWS);
        ivec2 at = ivec2(index % uint(TRN_PAGE_TABLE_WIDTH), row);
        entry = texelFetch(trn_page_table, at + ivec2(0, table * TRN_PAGE_TABLE_ROWS), 0).xy;
        index++;
    } while (entry.y != 0u && (entry.x != place || (entry.y & ((1u << TRN_PAGE_SLOT_SHIFT) - 1u)) != kind));
    return entry.y;
}

// The place in the atlas, in texels, and how far the page has faded in; that is -1 if it is absent.
vec3 trn_find_page(int layer, int level, TrnTexel texel)
{
    ivec2 tile = texel.whole >> (level + TRN_TILE_SHIFT);
    uint entry = trn_find_entry(layer > 0 ? 2 : 1, layer, level, tile);
    ivec2 corner = trn_slot_place(trn_slot_of(entry), trn_atlas_shift[layer > 0 ? 2 : 1]);
    vec2 within = texel.place + vec2(trn_page_anchor[layer].xy - (tile << (level + TRN_TILE_SHIFT)));
    float shrink = intBitsToFloat((127 - level) << 23); // 2 to the power of -level.
    return vec3(vec2(corner) * float(TRN_IMAGE_SIDE) + (0.5 + within * shrink),
                entry == 0u ? -1.0 : float(entry >> TRN_PAGE_FADE_SHIFT) / 255.0);
}

// For layer 0, the slopes and the curvature from 0 to 1; else the picture. Coarser levels make up
// for pages that are absent or still fading in.
vec4 trn_read_pages(int layer, vec3 offset)
{
    TrnTexel texel = trn_texel_at(layer, offset);
    vec4 sum = vec4(0.0);
    float left = 1.0;
    int level = texel.level;
    do {
        vec3 page = trn_find_page(layer, level, texel);
        float weight = left * texel.share * max(page.z, 0.0);
        if (layer == 0) {
            vec2 uv = page.xy * trn_page_scale.xy;
            vec3 read = vec3(textureLod(trn_slopes, uv, 0.0).xy,
                             textureLod(trn_curvatures, uv, 0.0).x);
            sum.xyz += weight > 0.0 ? weight * read : vec3(0.0);
        } else {
            sum += weight * textureLod(trn_pictures, page.xy * trn_page_scale.zw, 0.0);
        }
        left -= weight;
        texel.share = 1.0;
        level++;
    } while (left > 0.001 && level <= trn_page_anchor[layer].z);
    return sum;
}

// The finest page at or above the level that the distance asks for; w is its level.
vec4 trn_nearest_page(TrnTexel texel)
{
    vec3 page;
    int level = texel.level;
    do {
        page = trn_find_page(0, level, texel);
        level++;
    } while (page.z < 0.0 && level <= trn_page_anchor[0].z);
    return vec4(page, float(level - 1));
}

// A picture reaches half a texel beyond its outer texels' centres.
bool trn_picture_covers(int layer, vec3 offset)
{
    vec2 place = trn_page_place(layer, offset);
    vec2 inset = min(place - trn_page_bounds[layer].xy, trn_page_bounds[layer].zw - place);
    return trn_page_anchor[layer].z >= 0 && min(inset.x, inset.y) >= -0.51;
}

float trn_decode_curvature(float texel)
{
    return (255.0 * texel - 128.0) / 127.0;
}

bool trn_is_hole(vec3 offset)
{
    vec4 page = trn_nearest_page(trn_texel_at(0, offset));
    return page.z >= 0.0 && texelFetch(trn_curvatures, ivec2(page.xy), 0).x == 0.0;
}
