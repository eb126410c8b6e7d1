#include "draw/ground/tessellator_probe.h"

#include "trn_shader.h"

/* The first patch has 4 segments on every side, and the second 2. A cell is a pixel. */
enum {
    PROBE_SIDE = 4,
    PROBE_CELLS = PROBE_SIDE * PROBE_SIDE
};

/* As shaders/ground/probe.frag writes it. */
typedef struct probed_cell {
    uint8_t from_north_west, small_triangles, unused, drawn;
} probed_cell;

const trn_geometry_stages trn_probe_stages = {.pieces = {{trn_shader_probe_vert},
                                                         {trn_shader_probe_tesc},
                                                         {trn_shader_probe_tese},
                                                         {trn_shader_probe_frag}},
                                              .patch_points = 1};

static bool make_blank_picture(terrain_device *device, terrain_texture *picture,
                               terrain_error *error)
{
    static const probed_cell blank[2 * PROBE_CELLS] = {{0}};
    *picture = (terrain_texture){TERRAIN_TEXEL_RGBA8, PROBE_SIDE, 2 * PROBE_SIDE, .slices = 1,
                                 .drawn_into = true};
    device->call->begin_uploads(device, true);
    const bool made = device->call->make_texture(device, picture, "a test patch", error);
    if (made)
        trn_texture_fill(device, picture, 0, 0, blank);
    device->call->end_uploads(device);
    return made;
}

static bool draw_test_patches(terrain_device *device, const terrain_texture *picture,
                              terrain_error *error)
{
    const terrain_handle pipeline =
        trn_make_pipeline(device, (trn_program_desc){.stages = &trn_probe_stages}, error);
    if (!pipeline)
        return false;
    const terrain_device_pass pass = {.restore_state = true, .off_screen = true};
    const terrain_raster_state raster = {.colour = TERRAIN_COLOUR_ALL_TARGETS, .two_sided = true};
    const terrain_draw_call call = {TERRAIN_PATCHES, .patch_points = 1, .count = 2};
    bool drawn = device->call->begin_pass(device, &pass, error);
    if (drawn) {
        device->call->set_target(device, picture, 0);
        device->call->use_pipeline(device, pipeline, &raster, &(terrain_bindings){0});
        drawn = device->call->draw(device, &call, error);
    }
    device->call->end_pass(device);
    device->call->release(device, TERRAIN_RESOURCE_PIPELINE, pipeline);
    return drawn;
}

static bool study_cells(const probed_cell cells[2 * PROBE_CELLS], trn_tessellator *found,
                        terrain_error *why_not)
{
    *found = (trn_tessellator){.stitches = true};
    for (int i = 0; i < PROBE_CELLS; i++) {
        const probed_cell *full = &cells[i], *stitched = &cells[PROBE_CELLS + i];
        if (!full->drawn || !full->small_triangles || !stitched->drawn)
            return TRN_FAIL(why_not, TERRAIN_ERROR_GRAPHICS,
                            "This driver compiles tessellation, but did not draw a test patch.");
        found->diagonals |= (full->from_north_west != 0) << i;
        found->stitches &= stitched->small_triangles != 0;
    }
    return true;
}

trn_probe_result trn_probe_tessellator(terrain_device *device, terrain_texture *picture,
                                       trn_tessellator *found, terrain_error *why_not)
{
    probed_cell cells[2 * PROBE_CELLS] = {{0}};
    const bool drawn = picture->handle || (make_blank_picture(device, picture, why_not) &&
                                           draw_test_patches(device, picture, why_not));
    if (drawn && !device->call->read_texture(device, picture, cells) && device->reads_late)
        return TRN_PROBE_AWAITED;
    trn_texture_free(device, picture);
    return drawn && study_cells(cells, found, why_not) ? TRN_PROBE_PASSED : TRN_PROBE_FAILED;
}
