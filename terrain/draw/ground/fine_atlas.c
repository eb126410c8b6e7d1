#include "draw/ground/fine_atlas.h"

#include "stream/fine_slopes.h"

enum {
    SHADED_POINTS = (TRN_FINE_PAGE_SIDE + 1) * (TRN_FINE_PAGE_SIDE + 1),
    TEXEL_BYTES = 8,
    WIDTH = TRN_PAGE_TABLE_WIDTH + (TRN_FINE_SLOT_WIDTH << TRN_FINE_COLUMN_SHIFT)
};

static uint32_t pack_tilt(float tilt)
{
    return (uint32_t)(trn_minf(trn_maxf(tilt * TRN_FINE_TILT_STEPS, -32767), 32767) + 32768.5F);
}

static void pack_shading(const trn_live_ground *ground, trn_tile_key page,
                         const trn_height_tile *tile, trn_fine_grid grid, uint32_t (*texels)[4])
{
    trn_fine_tilt tilts[SHADED_POINTS];
    trn_fine_paint paints[SHADED_POINTS];
    uint8_t holes[SHADED_POINTS];
    trn_sample_fine_tilts(ground, trn_tile_under_fine_page(&ground->fine.lattice, page), tile, grid,
                          tilts);
    trn_sample_fine(&ground->fine, grid, &(trn_fine_outputs){.holes = holes, .paint = paints});
    for (int32_t at = 0; at < grid.columns * grid.rows; at++) {
        const trn_fine_paint *paint = &paints[at];
        uint32_t layers = (uint32_t)paint->quiet << 24, weights = 0;
        for (int slot = 0; slot < TRN_PAINT_SLOTS; slot++) {
            layers |= (uint32_t)paint->layers[slot] << 6 * slot;
            weights |= (uint32_t)paint->weights[slot] << 8 * slot;
        }
        texels[at][0] = pack_tilt(tilts[at].x) | pack_tilt(tilts[at].z) << 16;
        texels[at][1] = paint->tint[0] | (uint32_t)paint->tint[1] << 8 |
                        (uint32_t)paint->tint[2] << 16 |
                        (uint32_t)(tilts[at].keep * 127 + 0.5F) << 24 | (uint32_t)holes[at] << 31;
        texels[at][2] = layers;
        texels[at][3] = weights;
    }
}

static void upload_fine_page(trn_atlas *atlas, int32_t slot, trn_tile_key page, trn_fine_rect part,
                             const trn_height_tile *tile)
{
    const int64_t step = (int64_t)1 << page.level;
    const trn_fine_grid grid = {((int64_t)page.x * TRN_FINE_PAGE_SIDE + part.x0) * step,
                                ((int64_t)page.z * TRN_FINE_PAGE_SIDE + part.z0) * step, page.level,
                                part.x1 - part.x0 + 1, part.z1 - part.z0 + 1};
    terrain_rect area = {
        TRN_PAGE_TABLE_WIDTH + (slot & ((1 << TRN_FINE_COLUMN_SHIFT) - 1)) * TRN_FINE_SLOT_WIDTH,
        (slot >> TRN_FINE_COLUMN_SHIFT) * TRN_FINE_SLOT_HEIGHT + TRN_FINE_PAGE_BORDER + part.z0,
        grid.columns, grid.rows};
    union {
        trn_fine_height heights[TRN_FINE_SLOT_HEIGHT * TRN_FINE_SLOT_HEIGHT];
        uint32_t shading[SHADED_POINTS][4];
    } texels;
    if (tile) {
        pack_shading(atlas->ground, page, tile, grid, texels.shading);
        area.column += TRN_FINE_SLOT_HEIGHT + 2 * part.x0;
        area.width *= 2;
    } else {
        trn_sample_fine(&atlas->ground->fine, grid, &(trn_fine_outputs){.heights = texels.heights});
        area.column += TRN_FINE_PAGE_BORDER + part.x0;
    }
    atlas->device->call->write_texture(atlas->device, &atlas->textures[TRN_ATLAS_PAGE_TABLE],
                                       (terrain_texture_area){.rect = area}, &texels);
}

bool trn_fine_atlas_open(trn_atlas *atlas, trn_residency *residency, int32_t megabytes,
                         terrain_error *error)
{
    terrain_device *device = atlas->device;
    const int64_t affordable = ((int64_t)megabytes << 20) / (WIDTH * TEXEL_BYTES);
    const int32_t rows = trn_least(
        (int32_t)(affordable < device->max_texture_size ? affordable : device->max_texture_size) /
            TRN_FINE_SLOT_HEIGHT,
        TRN_MAX_SLOTS >> TRN_FINE_COLUMN_SHIFT);
    terrain_texture larger = {TERRAIN_TEXEL_RG32UI, WIDTH, .height = rows * TRN_FINE_SLOT_HEIGHT};
    if (!device->call->make_texture(device, &larger, "the edits (see streaming.edits_gpu_mb)",
                                    error))
        return false;
    if (!trn_fine_pool_open(&residency->fine, residency->world, rows << TRN_FINE_COLUMN_SHIFT,
                            upload_fine_page, atlas, error)) {
        trn_texture_free(device, &larger);
        return false;
    }
    trn_texture_free(device, &atlas->textures[TRN_ATLAS_PAGE_TABLE]);
    atlas->textures[TRN_ATLAS_PAGE_TABLE] = larger;
    atlas->ground = residency->fine.ground;
    atlas->fine_bytes = (uint64_t)larger.height * WIDTH * TEXEL_BYTES;
    for (trn_pool pool = 0; pool < TRN_POOL_COUNT; pool++)
        trn_atlas_slots_mark_all_changed(&residency->pools[pool]);
    trn_atlas_finish(atlas, residency);
    return true;
}
