#include "edit/staged_samples.h"

#include "tiles/blocks.h"

void trn_unpack_samples(const trn_item_value *value, trn_square_samples *samples)
{
    *samples = (trn_square_samples){0};
    for (int32_t j = 0, next = TRN_SAMPLE_FLAG_WORDS; value && j < TRN_SQUARE_SIDE; j++) {
        samples->sets_height[j] = value->words[3 * j];
        samples->sets_hole[j] = value->words[3 * j + 1];
        samples->holes[j] = value->words[3 * j + 2];
        for (int32_t i = 0; samples->sets_height[j] && i < TRN_SQUARE_SIDE; i++)
            if (samples->sets_height[j] >> i & 1)
                samples->heights[j * TRN_SQUARE_SIDE + i] = trn_bits_float(value->words[next++]);
    }
}

bool trn_edit_put_samples(trn_staged_edit *edit, uint64_t key, const trn_square_samples *samples)
{
    uint32_t words[TRN_SAMPLE_FLAG_WORDS + TRN_SQUARE_SIDE * TRN_SQUARE_SIDE], any = 0;
    int32_t count = TRN_SAMPLE_FLAG_WORDS;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        any |= samples->sets_height[j] | samples->sets_hole[j];
        words[3 * j] = samples->sets_height[j];
        words[3 * j + 1] = samples->sets_hole[j];
        words[3 * j + 2] = samples->holes[j] & samples->sets_hole[j];
        for (int32_t i = 0; samples->sets_height[j] && i < TRN_SQUARE_SIDE; i++)
            if (samples->sets_height[j] >> i & 1)
                words[count++] = trn_float_bits(samples->heights[j * TRN_SQUARE_SIDE + i]);
    }
    if (!any)
        return trn_edit_put(edit, key, NULL);
    trn_item_value *value = trn_value_create(edit->editor->host, count, edit->error);
    if (value)
        memcpy(value->words, words, (size_t)count * sizeof *words);
    return value && trn_edit_put(edit, key, value);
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
    uint32_t columns = 0, rows = 0;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        columns |= samples->sets_height[j] | samples->sets_hole[j];
        rows |= samples->sets_height[j] | samples->sets_hole[j] ? 1U << j : 0;
    }
    terrain_rect extent = {0};
    for (int32_t i = 0; i < TRN_SQUARE_SIDE; i++) {
        extent.column += columns && columns << (TRN_SQUARE_SIDE - 1 - i) == 0;
        extent.row += rows && rows << (TRN_SQUARE_SIDE - 1 - i) == 0;
        extent.width = columns >> i & 1 ? i + 1 - extent.column : extent.width;
        extent.height = rows >> i & 1 ? i + 1 - extent.row : extent.height;
    }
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

/* Lays samples over the square of level 0 at (x, z). They must be on the map, and finite. */
static bool stage_samples(trn_staged_edit *edit, int32_t x, int32_t z,
                          const trn_square_samples *samples)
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
    return trn_edit_note(edit, trn_fine_rect_of(&edit->editor->ground->fine.lattice, extent),
                         TRN_CHANGED_SAMPLES) &&
           mark_blocks_stale(edit, extent);
}

bool trn_edit_stage_value(trn_staged_edit *edit, uint64_t key, const trn_item_value *from,
                          const trn_item_value *to)
{
    const int32_t x = trn_item_x(key), z = trn_item_z(key);
    const trn_edited_square *square =
        trn_squares_find(&edit->editor->edits, trn_height_key(0, x, z));
    trn_square_samples samples, before;
    trn_unpack_samples(to, &samples);
    trn_unpack_samples(from, &before);
    for (int32_t j = 0; from && square && j < TRN_SQUARE_SIDE; j++) {
        /* What is no longer set goes back to the map, and what stays the same is left alone. */
        samples.holes[j] = (samples.holes[j] & samples.sets_hole[j]) |
                           (square->unedited->holes[j] & ~samples.sets_hole[j]);
        samples.sets_hole[j] =
            samples.holes[j] ^ ((before.holes[j] & before.sets_hole[j]) |
                                (square->unedited->holes[j] & ~before.sets_hole[j]));
        for (int32_t i = 0, at = j * TRN_SQUARE_SIDE; i < TRN_SQUARE_SIDE; i++, at++) {
            if (!(before.sets_height[j] >> i & 1))
                continue;
            if (!(samples.sets_height[j] >> i & 1))
                samples.heights[at] = square->unedited->heights[at];
            samples.sets_height[j] &= ~(1U << i);
            if (trn_float_bits(samples.heights[at]) != trn_float_bits(before.heights[at]))
                samples.sets_height[j] |= 1U << i;
        }
    }
    return stage_samples(edit, x, z, &samples);
}

bool trn_edit_put_squares(trn_staged_edit *edit)
{
    for (int32_t i = 0; i < edit->staged.count && edit->staged.squares[i]->key.level == 0; i++) {
        const trn_edited_square *square = edit->staged.squares[i];
        trn_square_samples samples;
        trn_square_difference(square, &samples);
        if (!trn_edit_put_samples(
                edit, trn_item_key(TRN_ITEM_SAMPLES, square->key.x, square->key.z), &samples))
            return false;
    }
    return true;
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

void trn_edit_apply_squares(trn_staged_edit *edit)
{
    trn_editor *editor = edit->editor;
    trn_streamer *streamer = &editor->ground->streamer;
    if (edit->staged.count == 0)
        return;
    for (int32_t i = 0; i < edit->staged.count; i++) {
        apply_to_resident(streamer, edit->staged.squares[i]);
        trn_squares_put(&editor->edits, streamer->host, edit->staged.squares[i]);
    }
    edit->staged.count = 0;
    trn_live_ground_sum_up(editor->ground);
    follow_range(editor, edit);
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
    return stage_samples(edit, x, z, &samples);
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
