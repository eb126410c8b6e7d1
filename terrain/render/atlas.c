#include "render/atlas.h"

enum {
    TABLE_WIDTH = 128,
    TABLE_ROWS = TRN_PAGE_TABLE_ENTRIES / TABLE_WIDTH,
    TABLE_BYTES = 2 * TRN_PAGE_TABLE_ENTRIES * (int)sizeof(trn_page_entry)
};

typedef struct texture_kind {
    trn_pool pool;
    GLint format;
    GLenum layout, type;
    GLint filter;
} texture_kind;

/* By unit. Hardware filtering has only 256 steps, so heights are filtered in the shader. */
static const texture_kind kinds[TRN_ATLAS_TEXTURES] = {
    {TRN_POOL_HEIGHTS, GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {TRN_POOL_SLOPES, GL_RG16F, GL_RG, GL_HALF_FLOAT, GL_LINEAR},
    {TRN_POOL_SLOPES, GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_LINEAR},
    {TRN_POOL_IMAGES, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR},
    {TRN_POOL_COUNT, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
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
                                                atlas->gl->max_texture_size / tile_sides[next]);
        atlas->layouts[next] = layout;
        capacities[next] = layout.rows << layout.column_shift;
        budget -= capacities[next] * tile_bytes[next];
        atlas->bytes += (uint64_t)(capacities[next] * tile_bytes[next]);
        shares -= budget_shares[next];
        wanted[next] = INT64_MAX;
    }
}

bool trn_atlas_create(trn_atlas *atlas, const trn_gl *gl, const terrain_world *world,
                      int32_t megabytes, bool restore_state, int32_t capacities[TRN_POOL_COUNT],
                      terrain_error *error)
{
    atlas->gl = gl;
    atlas->map = trn_world_map(world);
    atlas->restore_state = restore_state;
    atlas->bytes = TABLE_BYTES;
    share_budget(atlas, world, ((int64_t)megabytes << 20) - TABLE_BYTES, capacities);

    trn_gl_forget_errors(&gl->api);
    trn_upload_begin(gl, &atlas->state, restore_state);
    for (int i = 0; i < TRN_ATLAS_TEXTURES; i++) {
        const texture_kind *kind = &kinds[i];
        GLsizei width = TABLE_WIDTH;
        GLsizei height = 2 * TABLE_ROWS;
        if (kind->pool != TRN_POOL_COUNT) {
            const trn_atlas_layout *layout = &atlas->layouts[kind->pool];
            width = layout->rows ? tile_sides[kind->pool] << layout->column_shift : 1;
            height = layout->rows ? tile_sides[kind->pool] * layout->rows : 1;
        }
        atlas->textures[i] = trn_gl_texture(&gl->api, kind->filter, kind->filter, GL_CLAMP_TO_EDGE);
        gl->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        gl->api.TexImage2D(GL_TEXTURE_2D, 0, kind->format, width, height, 0, kind->layout,
                           kind->type, NULL);
    }
    trn_upload_end(gl, &atlas->state);
    return trn_gl_check(&gl->api, "the tiles' textures", error);
}

void trn_atlas_destroy(trn_atlas *atlas)
{
    if (atlas->gl)
        atlas->gl->api.DeleteTextures(TRN_ATLAS_TEXTURES, atlas->textures);
}

static void send(trn_atlas *atlas, int unit, terrain_rect area, const uint8_t *bytes)
{
    const int index = unit - TRN_UNIT_HEIGHTS;
    trn_upload_begin(atlas->gl, &atlas->state, atlas->restore_state);
    atlas->gl->api.BindTexture(GL_TEXTURE_2D, atlas->textures[index]);
    atlas->gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, area.column, area.row, area.width, area.height,
                                 kinds[index].layout, kinds[index].type, bytes);
}

void trn_atlas_upload(trn_atlas *atlas, trn_pool pool, int32_t slot, trn_tile_key key,
                      const trn_tile *tile)
{
    const int32_t side = tile_sides[pool];
    const int32_t shift = atlas->layouts[pool].column_shift;
    const terrain_rect area = {(slot & ((1 << shift) - 1)) * side, (slot >> shift) * side, side,
                               side};
    if (pool == TRN_POOL_HEIGHTS) {
        send(atlas, TRN_UNIT_HEIGHTS, area, (const uint8_t *)tile->ground.heights);
    } else if (pool == TRN_POOL_IMAGES) {
        send(atlas, TRN_UNIT_PICTURES, area, tile->image.rgba);
    } else {
        trn_make_slope_page(atlas->map, key, &tile->ground, &atlas->page);
        send(atlas, TRN_UNIT_SLOPES, area, (const uint8_t *)atlas->page.slopes);
        send(atlas, TRN_UNIT_CURVATURES, area, (const uint8_t *)atlas->page.curvatures);
    }
}

void trn_atlas_finish(trn_atlas *atlas, trn_residency *residency)
{
    for (int32_t table = 0; table < 2; table++) {
        trn_atlas_slots *slots = &residency->pools[TRN_POOL_SLOPES + table];
        if (slots->first_changed > slots->last_changed)
            continue;
        const int32_t first = slots->first_changed / TABLE_WIDTH;
        const int32_t rows = slots->last_changed / TABLE_WIDTH - first + 1;
        send(atlas, TRN_UNIT_PAGE_TABLE,
             (terrain_rect){0, table * TABLE_ROWS + first, TABLE_WIDTH, rows},
             (const uint8_t *)&slots->table[first * TABLE_WIDTH]);
        trn_atlas_slots_mark_unchanged(slots);
    }
    trn_upload_end(atlas->gl, &atlas->state);
}
