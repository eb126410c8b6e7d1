#include "edit/staged_edit.h"

#include "tiles/blocks.h"

static void lay_edits_on(const void *user, trn_tile_key key, trn_tile *tile)
{
    const trn_editor *editor = user;
    if (key.layer == TRN_LAYER_HEIGHTS)
        trn_squares_apply(&editor->edits, editor->ground->streamer.map, key, &tile->ground);
}

void trn_editor_init(trn_editor *editor, trn_live_ground *ground)
{
    trn_rwlock_init(&editor->editing);
    editor->ground = ground;
    trn_identify_map(&editor->identity, ground->streamer.map, ground->streamer.top);
    editor->min_height = ground->streamer.map->min_height;
    editor->max_height = ground->streamer.map->max_height;
    ground->streamer.amend = lay_edits_on;
    ground->streamer.amend_user = editor;
}

void trn_editor_free(trn_editor *editor)
{
    trn_squares_free(&editor->edits, editor->ground->streamer.host);
    trn_rwlock_destroy(&editor->editing);
}

trn_staged_edit trn_edit_begin(trn_editor *editor, terrain_error *error)
{
    trn_write_lock(&editor->editing);
    return (trn_staged_edit){
        .editor = editor, .error = error, .min_height = INFINITY, .max_height = -INFINITY};
}

void trn_edit_end(trn_staged_edit *edit)
{
    trn_write_unlock(&edit->editor->editing);
    trn_squares_free(&edit->staged, edit->editor->ground->streamer.host);
}

static bool fail_too_many(terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                    "A world's edits may touch at most %d squares of %d x %d samples.",
                    TRN_MAX_SQUARES, TRN_SQUARE_SIDE, TRN_SQUARE_SIDE);
}

trn_edited_square *trn_edit_square(trn_staged_edit *edit, trn_tile_key key)
{
    trn_edited_square *square = trn_squares_find(&edit->staged, key);
    if (square)
        return square;
    const trn_editor *editor = edit->editor;
    const trn_host *host = editor->ground->streamer.host;
    const trn_edited_square *present = trn_squares_find(&editor->edits, key);
    if (!present && key.level == 0 && editor->edits.fine_count + ++edit->added > TRN_MAX_SQUARES) {
        fail_too_many(edit->error);
        return NULL;
    }
    if (!trn_squares_reserve(&edit->staged, host, 1, edit->error))
        return NULL;
    square = trn_allocate(host, 1, trn_square_bytes(key.level), !present, edit->error);
    if (!square)
        return NULL;
    if (present)
        memcpy(square, present, trn_square_bytes(key.level));
    square->key = key;
    square->raised = square->lowered = 0;
    trn_squares_put(&edit->staged, host, square);
    return square;
}

/* Round the samples that are set, in the square's own numbering. */
static terrain_rect extent_of(const trn_square_samples *samples)
{
    terrain_rect rows = {0};
    uint32_t columns = 0;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++)
        if (samples->sets_height[j] | samples->sets_hole[j]) {
            columns |= samples->sets_height[j] | samples->sets_hole[j];
            rows = trn_rect_union(rows, (terrain_rect){0, j, 1, 1});
        }
    terrain_rect extent = {0};
    for (int32_t i = 0; i < TRN_SQUARE_SIDE; i++)
        if (columns >> i & 1)
            extent = trn_rect_union(extent, (terrain_rect){i, rows.row, 1, rows.height});
    return extent;
}

static bool mark_blocks_stale(trn_staged_edit *edit, terrain_rect samples)
{
    const terrain_rect map = trn_whole_map(edit->editor->ground);
    const int32_t x0 = trn_most(samples.column - TRN_SAMPLE_REACH, 0) / TRN_BLOCK_CELLS;
    const int32_t z0 = trn_most(samples.row - TRN_SAMPLE_REACH, 0) / TRN_BLOCK_CELLS;
    const int32_t x1 =
        trn_least(samples.column + samples.width, trn_last_cell(map.width, 0)) / TRN_BLOCK_CELLS;
    const int32_t z1 =
        trn_least(samples.row + samples.height, trn_last_cell(map.height, 0)) / TRN_BLOCK_CELLS;
    for (int32_t z = z0; z <= z1; z++)
        for (int32_t x = x0; x <= x1; x++) {
            trn_edited_square *square = trn_edit_square(
                edit, trn_height_key(0, x / TRN_SQUARE_BLOCKS, z / TRN_SQUARE_BLOCKS));
            if (!square)
                return false;
            square->stale_blocks |= UINT64_C(1) << trn_square_block(x, z);
        }
    return true;
}

bool trn_edit_stage(trn_staged_edit *edit, int32_t x, int32_t z, const trn_square_samples *samples)
{
    terrain_rect extent = extent_of(samples);
    if (extent.width == 0)
        return true;
    trn_edited_square *square = trn_edit_square(edit, trn_height_key(0, x, z));
    if (!square)
        return false;
    for (int32_t j = extent.row; j < extent.row + extent.height; j++)
        for (int32_t i = extent.column; i < extent.column + extent.width; i++)
            trn_copy_sample(&square->samples, i, j, samples, i, j);
    extent.column += x * TRN_SQUARE_SIDE;
    extent.row += z * TRN_SQUARE_SIDE;
    edit->samples = trn_rect_union(edit->samples, extent);
    return mark_blocks_stale(edit, extent);
}

static void apply_to_resident(trn_streamer *streamer, const trn_edited_square *square)
{
    const trn_tile_key own = square->key;
    for (int32_t z = trn_most(own.z - 1, 0) / TRN_SQUARES_A_TILE;
         z <= (own.z + 1) / TRN_SQUARES_A_TILE; z++)
        for (int32_t x = trn_most(own.x - 1, 0) / TRN_SQUARES_A_TILE;
             x <= (own.x + 1) / TRN_SQUARES_A_TILE; x++) {
            const trn_tile_key key = trn_height_key(own.level, x, z);
            const int32_t slot = trn_tile_index_find(&streamer->cache.index, trn_tile_id(key));
            if (slot < 0)
                continue;
            trn_square_apply(square, streamer->map, key, &streamer->cache.tiles[slot].ground);
            trn_cache_note_holes(&streamer->cache, slot);
        }
}

/* The top blocks know if the highest or lowest sample has gone, but they count holes too. */
static void follow_range(trn_editor *editor, const trn_staged_edit *edit)
{
    editor->min_height = trn_minf(editor->min_height, edit->min_height);
    editor->max_height = trn_maxf(editor->max_height, edit->max_height);
    if (!editor->ground->streamer.map->exact)
        return;
    const trn_block all = editor->ground->whole;
    editor->min_height = trn_minf(trn_maxf(editor->min_height, all.low), all.high);
    editor->max_height = trn_maxf(trn_minf(editor->max_height, all.high), all.low);
}

bool trn_edit_apply(trn_staged_edit *edit)
{
    trn_editor *editor = edit->editor;
    trn_streamer *streamer = &editor->ground->streamer;
    if (!trn_squares_reserve(&editor->edits, streamer->host, edit->staged.count, edit->error))
        return false;
    for (int32_t i = 0; i < edit->staged.count; i++) {
        apply_to_resident(streamer, edit->staged.squares[i]);
        trn_squares_put(&editor->edits, streamer->host, edit->staged.squares[i]);
    }
    edit->staged.count = 0;
    trn_live_ground_sum_up(editor->ground);
    follow_range(editor, edit);
    trn_changes_note_edit(&editor->changes, edit->samples);
    return true;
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

static bool stage_part(trn_staged_edit *edit, int32_t x, int32_t z, terrain_rect rect,
                       const float *heights, const uint8_t *holes)
{
    const terrain_rect own = {x * TRN_SQUARE_SIDE, z * TRN_SQUARE_SIDE, TRN_SQUARE_SIDE,
                              TRN_SQUARE_SIDE};
    const terrain_rect part = trn_overlap(own, rect);
    trn_square_samples samples = {0};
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

bool trn_edit_stage_rect(trn_staged_edit *edit, terrain_rect rect, const float *heights,
                         const uint8_t *holes)
{
    if (trn_area(rect) == 0 || (!heights && !holes))
        return true;
    const int32_t x0 = rect.column / TRN_SQUARE_SIDE, z0 = rect.row / TRN_SQUARE_SIDE;
    const int32_t x1 = trn_divide_up(rect.column + rect.width, TRN_SQUARE_SIDE);
    const int32_t z1 = trn_divide_up(rect.row + rect.height, TRN_SQUARE_SIDE);
    if ((int64_t)(x1 - x0) * (z1 - z0) > TRN_MAX_SQUARES)
        return fail_too_many(edit->error);
    bool staged = check_heights(rect, heights, edit->error);
    for (int32_t z = z0; staged && z < z1; z++)
        for (int32_t x = x0; staged && x < x1; x++)
            staged = stage_part(edit, x, z, rect, heights, holes);
    return staged;
}
