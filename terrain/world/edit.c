#include "world/edit.h"

#include <terrain/edit.h>

#include "tiles/blocks.h"

trn_edit trn_edit_begin(terrain_world *world, terrain_error *error)
{
    trn_write_lock(&world->editing);
    return (trn_edit){
        .world = world, .error = error, .min_height = INFINITY, .max_height = -INFINITY};
}

void trn_edit_end(trn_edit *edit)
{
    trn_write_unlock(&edit->world->editing);
    trn_overlay_free(&edit->staged, &edit->world->host);
}

static bool fail_too_many(terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                    "A world's edits may touch at most %d squares of %d x %d samples.",
                    TRN_MAX_PATCHES, TRN_PATCH_SIDE, TRN_PATCH_SIDE);
}

trn_patch *trn_edit_patch(trn_edit *edit, trn_tile_key key)
{
    trn_patch *patch = trn_overlay_find(&edit->staged, key);
    if (patch)
        return patch;
    const terrain_world *world = edit->world;
    const trn_patch *present = trn_overlay_find(&world->edits, key);
    if (!present && key.level == 0 && world->edits.fine_count + ++edit->added > TRN_MAX_PATCHES) {
        fail_too_many(edit->error);
        return NULL;
    }
    if (!trn_overlay_reserve(&edit->staged, &world->host, 1, edit->error))
        return NULL;
    patch = TRN_NEW(&world->host, trn_patch, 1, edit->error);
    if (!patch)
        return NULL;
    if (present)
        *patch = *present;
    patch->key = key;
    patch->raised = patch->lowered = 0;
    trn_overlay_put(&edit->staged, &world->host, patch);
    return patch;
}

/* Round the samples that are set, in the patch's own numbering. */
static terrain_rect extent_of(const trn_patch_samples *samples)
{
    terrain_rect rows = {0};
    uint32_t columns = 0;
    for (int32_t j = 0; j < TRN_PATCH_SIDE; j++)
        if (samples->sets_height[j] | samples->sets_hole[j]) {
            columns |= samples->sets_height[j] | samples->sets_hole[j];
            rows = trn_rect_union(rows, (terrain_rect){0, j, 1, 1});
        }
    terrain_rect extent = {0};
    for (int32_t i = 0; i < TRN_PATCH_SIDE; i++)
        if (columns >> i & 1)
            extent = trn_rect_union(extent, (terrain_rect){i, rows.row, 1, rows.height});
    return extent;
}

static bool mark_blocks_stale(trn_edit *edit, terrain_rect samples)
{
    const terrain_rect map = trn_whole_map(edit->world);
    const int32_t x0 = trn_most(samples.column - TRN_SAMPLE_REACH, 0) / TRN_BLOCK_CELLS;
    const int32_t z0 = trn_most(samples.row - TRN_SAMPLE_REACH, 0) / TRN_BLOCK_CELLS;
    const int32_t x1 =
        trn_least(samples.column + samples.width, trn_last_cell(map.width, 0)) / TRN_BLOCK_CELLS;
    const int32_t z1 =
        trn_least(samples.row + samples.height, trn_last_cell(map.height, 0)) / TRN_BLOCK_CELLS;
    for (int32_t z = z0; z <= z1; z++)
        for (int32_t x = x0; x <= x1; x++) {
            trn_patch *patch =
                trn_edit_patch(edit, trn_height_key(0, x / TRN_PATCH_BLOCKS, z / TRN_PATCH_BLOCKS));
            if (!patch)
                return false;
            patch->stale_blocks |= UINT64_C(1) << trn_patch_block(x, z);
        }
    return true;
}

bool trn_edit_stage(trn_edit *edit, int32_t x, int32_t z, const trn_patch_samples *samples)
{
    terrain_rect extent = extent_of(samples);
    if (extent.width == 0)
        return true;
    trn_patch *patch = trn_edit_patch(edit, trn_height_key(0, x, z));
    if (!patch)
        return false;
    for (int32_t j = extent.row; j < extent.row + extent.height; j++)
        for (int32_t i = extent.column; i < extent.column + extent.width; i++)
            trn_copy_sample(&patch->samples, i, j, samples, i, j);
    extent.column += x * TRN_PATCH_SIDE;
    extent.row += z * TRN_PATCH_SIDE;
    edit->samples = trn_rect_union(edit->samples, extent);
    return mark_blocks_stale(edit, extent);
}

static void apply_to_resident(terrain_world *world, const trn_patch *patch)
{
    const trn_tile_key own = patch->key;
    for (int32_t z = trn_most(own.z - 1, 0) / TRN_PATCHES_A_TILE;
         z <= (own.z + 1) / TRN_PATCHES_A_TILE; z++)
        for (int32_t x = trn_most(own.x - 1, 0) / TRN_PATCHES_A_TILE;
             x <= (own.x + 1) / TRN_PATCHES_A_TILE; x++) {
            const trn_tile_key key = trn_height_key(own.level, x, z);
            const int32_t slot = trn_index_find(&world->cache.index, trn_tile_id(key));
            if (slot < 0)
                continue;
            trn_patch_apply(patch, world->map, key, &world->cache.tiles[slot].ground);
            trn_cache_note_holes(&world->cache, slot);
        }
}

/* The top blocks know if the highest or lowest sample has gone, but they count holes too. */
static void follow_range(terrain_world *world, const trn_edit *edit)
{
    world->min_height = trn_minf(world->min_height, edit->min_height);
    world->max_height = trn_maxf(world->max_height, edit->max_height);
    if (!world->map->exact)
        return;
    const trn_block all = world->whole;
    world->min_height = trn_minf(trn_maxf(world->min_height, all.low), all.high);
    world->max_height = trn_maxf(trn_minf(world->max_height, all.high), all.low);
}

bool trn_edit_commit(trn_edit *edit)
{
    terrain_world *world = edit->world;
    if (edit->staged.count == 0)
        return true;
    if (!trn_edit_propagate(edit))
        return false;
    trn_begin_change(world);
    const bool room =
        trn_overlay_reserve(&world->edits, &world->host, edit->staged.count, edit->error);
    if (room) {
        for (int32_t i = 0; i < edit->staged.count; i++) {
            apply_to_resident(world, edit->staged.patches[i]);
            trn_overlay_put(&world->edits, &world->host, edit->staged.patches[i]);
        }
        edit->staged.count = 0;
        trn_world_sum_up(world);
        follow_range(world, edit);
        trn_changes_note_edit(&world->changes, edit->samples);
        world->state.edit_revision = world->changes.revision;
    }
    trn_end_change(world);
    return room;
}

static bool check_heights(terrain_rect rect, const float *heights, terrain_error *error)
{
    for (size_t i = 0; heights && i < trn_area(rect); i++)
        if (!(fabsf(heights[i]) < TRN_HEIGHT_LIMIT))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The height for column %d, row %d is not a number, or is 1e30 or more "
                            "in size. To make a hole, use `holes`.",
                            (int)(rect.column + (int32_t)(i % (size_t)rect.width)),
                            (int)(rect.row + (int32_t)(i / (size_t)rect.width)));
    return true;
}

static bool stage_part(trn_edit *edit, int32_t x, int32_t z, terrain_rect rect,
                       const float *heights, const uint8_t *holes)
{
    const terrain_rect own = {x * TRN_PATCH_SIDE, z * TRN_PATCH_SIDE, TRN_PATCH_SIDE,
                              TRN_PATCH_SIDE};
    const terrain_rect part = trn_overlap(own, rect);
    trn_patch_samples samples = {0};
    for (int32_t row = part.row; row < part.row + part.height; row++)
        for (int32_t column = part.column; column < part.column + part.width; column++) {
            const size_t from = trn_place_in(rect, column, row);
            const uint32_t bit = 1U << (column - own.column);
            if (heights) {
                samples.sets_height[row - own.row] |= bit;
                samples.heights[trn_place_in(own, column, row)] = heights[from];
            }
            if (holes) {
                samples.sets_hole[row - own.row] |= bit;
                samples.holes[row - own.row] |= holes[from] ? bit : 0;
            }
        }
    return trn_edit_stage(edit, x, z, &samples);
}

bool terrain_write_samples(terrain_world *world, terrain_rect rect, const float *heights,
                           const uint8_t *holes, terrain_error *error)
{
    if (!trn_check_rect(world, rect, error))
        return false;
    if (trn_area(rect) == 0 || (!heights && !holes))
        return true;
    const int32_t x0 = rect.column / TRN_PATCH_SIDE, z0 = rect.row / TRN_PATCH_SIDE;
    const int32_t x1 = trn_divide_up(rect.column + rect.width, TRN_PATCH_SIDE);
    const int32_t z1 = trn_divide_up(rect.row + rect.height, TRN_PATCH_SIDE);
    if ((int64_t)(x1 - x0) * (z1 - z0) > TRN_MAX_PATCHES)
        return fail_too_many(error);
    if (!check_heights(rect, heights, error))
        return false;
    trn_edit edit = trn_edit_begin(world, error);
    bool staged = true;
    for (int32_t z = z0; staged && z < z1; z++)
        for (int32_t x = x0; staged && x < x1; x++)
            staged = stage_part(&edit, x, z, rect, heights, holes);
    const bool written = staged && trn_edit_commit(&edit);
    trn_edit_end(&edit);
    return written;
}
