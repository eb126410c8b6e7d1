#include "draw/ground/atlas.h"

enum {
    TABLE_BYTES = TRN_POOL_COUNT * TRN_PAGE_TABLE_ENTRIES * (int)sizeof(trn_page_entry)
};

typedef struct atlas_texture_kind {
    trn_pool pool;
    terrain_texel_format format;
    terrain_filter filter;
} atlas_texture_kind;

/* Hardware filtering has only 256 steps, so heights are filtered in the shader. */
static const atlas_texture_kind atlas_kinds[TRN_ATLAS_TEXTURES] = {
    {TRN_POOL_HEIGHTS, TERRAIN_TEXEL_R32F, TERRAIN_FILTER_NEAREST},
    {TRN_POOL_SLOPES, TERRAIN_TEXEL_RG16F, TERRAIN_FILTER_LINEAR},
    {TRN_POOL_SLOPES, TERRAIN_TEXEL_R8, TERRAIN_FILTER_LINEAR},
    {TRN_POOL_IMAGES, TERRAIN_TEXEL_RGBA8, TERRAIN_FILTER_LINEAR},
    {TRN_POOL_COUNT, TERRAIN_TEXEL_RG32UI, TERRAIN_FILTER_NEAREST},
};

static const int32_t tile_sides[TRN_POOL_COUNT] = {TRN_TILE_SIDE, TRN_IMAGE_SIDE, TRN_IMAGE_SIDE};
static const int64_t tile_bytes[TRN_POOL_COUNT] = {TRN_TILE_SAMPLES * sizeof(float),
                                                   sizeof(trn_slope_page), sizeof(trn_image_tile)};
static const int64_t budget_shares[TRN_POOL_COUNT] = {9, 11, 11};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Holds `wanted` tiles if `allowed` lets it. */
static trn_atlas_layout lay_out(int64_t wanted, int64_t allowed, int32_t most_a_side)
{
    const int64_t slots = least(wanted, allowed);
    int32_t shift = 0;
    while ((2 << shift) <= most_a_side &&
           ((16 << 2 * shift) <= slots || (int64_t)most_a_side << shift < slots))
        shift++;
    const int64_t rows = least(allowed >> shift, (wanted + (1 << shift) - 1) >> shift);
    return (trn_atlas_layout){shift, (int32_t)least(rows, most_a_side)};
}

/* The most modest pool goes first, and leaves what it does not need to the others. */
static void share_budget(trn_atlas *atlas, const terrain_world *world, int64_t budget,
                         int32_t capacities[TRN_POOL_COUNT])
{
    /* Two more are pinned for a moment during an upload. */
    const int64_t limits[TRN_POOL_COUNT] = {least(trn_world_pin_limit(world) - 2, TRN_MAX_SLOTS),
                                            TRN_MAX_SLOTS, TRN_MAX_SLOTS};
    int64_t wanted[TRN_POOL_COUNT];
    int64_t shares = 0;
    for (trn_pool pool = 0; pool < TRN_POOL_COUNT; pool++) {
        wanted[pool] = least(trn_pool_demand(atlas->map, pool), limits[pool]);
        shares += budget_shares[pool];
    }
    for (int turn = 0; turn < TRN_POOL_COUNT; turn++) {
        trn_pool next = 0;
        for (trn_pool pool = 1; pool < TRN_POOL_COUNT; pool++)
            next = wanted[pool] < wanted[next] ? pool : next;
        const int64_t allowed = budget * budget_shares[next] / shares / tile_bytes[next];
        const trn_atlas_layout layout = lay_out(wanted[next], least(allowed, limits[next]),
                                                atlas->device->max_texture_size / tile_sides[next]);
        atlas->layouts[next] = layout;
        capacities[next] = layout.rows << layout.column_shift;
        budget -= capacities[next] * tile_bytes[next];
        atlas->bytes += (uint64_t)(capacities[next] * tile_bytes[next]);
        shares -= budget_shares[next];
        wanted[next] = INT64_MAX;
    }
}

bool trn_atlas_create(trn_atlas *atlas, terrain_device *device, const terrain_world *world,
                      int32_t megabytes, int32_t capacities[TRN_POOL_COUNT], terrain_error *error)
{
    atlas->device = device;
    atlas->map = trn_world_map(world);
    atlas->bytes = TABLE_BYTES;
    share_budget(atlas, world, ((int64_t)megabytes << 20) - TABLE_BYTES, capacities);

    for (int i = 0; i < TRN_ATLAS_TEXTURES; i++) {
        const atlas_texture_kind *kind = &atlas_kinds[i];
        terrain_texture *texture = &atlas->textures[i];
        *texture = (terrain_texture){kind->format, TRN_PAGE_TABLE_WIDTH,
                                     .height = TRN_POOL_COUNT * TRN_PAGE_TABLE_ROWS};
        if (kind->pool != TRN_POOL_COUNT) {
            const trn_atlas_layout *layout = &atlas->layouts[kind->pool];
            texture->width = layout->rows ? tile_sides[kind->pool] << layout->column_shift : 1;
            texture->height = layout->rows ? tile_sides[kind->pool] * layout->rows : 1;
        }
        if (!device->call->make_texture(device, texture, "the tiles (see streaming.gpu_mb)", error))
            return false;
    }
    return true;
}

void trn_atlas_destroy(trn_atlas *atlas)
{
    for (int i = 0; i < TRN_ATLAS_TEXTURES && atlas->device; i++)
        trn_texture_free(atlas->device, &atlas->textures[i]);
}

void trn_atlas_bind(const trn_atlas *atlas, terrain_bindings *bindings)
{
    for (int i = 0; i < TRN_ATLAS_TEXTURES; i++)
        bindings->textures[i] = trn_bind_texture(&atlas->textures[i], atlas_kinds[i].filter);
}

static void write_atlas(trn_atlas *atlas, int texture, terrain_rect rect, const void *texels)
{
    atlas->device->call->write_texture(atlas->device, &atlas->textures[texture],
                                       (terrain_texture_area){.rect = rect}, texels);
}

void trn_atlas_upload(trn_atlas *atlas, trn_pool pool, int32_t slot, trn_tile_key key,
                      const trn_tile *tile, trn_tile_rows rows)
{
    const int32_t side = tile_sides[pool];
    const int32_t shift = atlas->layouts[pool].column_shift;
    /* A page has no border, and a slope reads the rows beside its own. */
    const int32_t border = pool == TRN_POOL_HEIGHTS ? 0 : TRN_TILE_BORDER, reach = border > 0;
    const int32_t first = trn_clamp(rows.first - border - reach, 0, side - 1);
    const int32_t end = trn_clamp(rows.end - border + reach, first + 1, side);
    const terrain_rect area = {(slot & ((1 << shift) - 1)) * side, (slot >> shift) * side + first,
                               side, end - first};
    if (atlas->arrival_count < TRN_MOST_ARRIVALS)
        atlas->arrivals[atlas->arrival_count] = key;
    atlas->arrival_count++;
    if (pool == TRN_POOL_HEIGHTS) {
        write_atlas(atlas, TRN_ATLAS_HEIGHTS, area, &tile->ground.heights[first * side]);
    } else if (pool == TRN_POOL_IMAGES) {
        write_atlas(atlas, TRN_ATLAS_PICTURES, area, tile->image.rgba);
    } else {
        trn_make_slope_rows(atlas->map, key, &tile->ground, first, end, &atlas->page);
        write_atlas(atlas, TRN_ATLAS_SLOPES, area, atlas->page.slopes[first]);
        write_atlas(atlas, TRN_ATLAS_CURVATURES, area, atlas->page.curvatures[first]);
    }
}

void trn_atlas_finish(trn_atlas *atlas, trn_residency *residency)
{
    for (int32_t table = 0; table < TRN_POOL_COUNT + trn_fine_pool_is_open(&residency->fine);
         table++) {
        trn_atlas_slots *slots =
            table < TRN_POOL_COUNT ? &residency->pools[table] : &residency->fine.slots;
        if (slots->first_changed > slots->last_changed)
            continue;
        const int32_t first = slots->first_changed / TRN_PAGE_TABLE_WIDTH;
        const int32_t rows = slots->last_changed / TRN_PAGE_TABLE_WIDTH - first + 1;
        write_atlas(
            atlas, TRN_ATLAS_PAGE_TABLE,
            (terrain_rect){0, table * TRN_PAGE_TABLE_ROWS + first, TRN_PAGE_TABLE_WIDTH, rows},
            &slots->table[first * TRN_PAGE_TABLE_WIDTH]);
        trn_atlas_slots_mark_unchanged(slots);
    }
}
