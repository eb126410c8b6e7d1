/* Carries an edit up the pyramid, a level at a time. It reads only the tiles over the edit, so a
 * coarse block's error cannot be measured against the source again, and is bounded instead. */
#include "edit/edit_propagation.h"

#include "stream/ground_reader.h"
#include "tiles/blocks.h"

enum {
    HALF_BLOCK = TRN_BLOCK_CELLS / 2
};

typedef struct edit_propagation {
    trn_staged_edit *edit;
    trn_ground_reader reader;
    const trn_layer_info *layer;
    trn_height_tile *tile; /* The tile in hand, as the edit will leave it. */
} edit_propagation;

/* Where a level's sample is in the level above; -1 if that skips it. */
static int32_t sample_above(int32_t samples, int32_t level, int32_t index)
{
    return index % 2 == 0 || index == trn_level_sample(samples - 1, level) ? (index + 1) / 2 : -1;
}

static bool lift_samples(const edit_propagation *p, const trn_edited_square *square)
{
    const trn_tile_key key = square->key;
    trn_edited_square *above = NULL;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        const uint32_t set = square->samples.sets_height[j] | square->samples.sets_hole[j];
        const int32_t row = sample_above(p->layer->height, key.level, key.z * TRN_SQUARE_SIDE + j);
        for (int32_t i = 0; set && row >= 0 && i < TRN_SQUARE_SIDE; i++) {
            const int32_t column =
                sample_above(p->layer->width, key.level, key.x * TRN_SQUARE_SIDE + i);
            if (!(set >> i & 1) || column < 0)
                continue;
            const int32_t x = column / TRN_SQUARE_SIDE, z = row / TRN_SQUARE_SIDE;
            if (!above || above->key.x != x || above->key.z != z)
                above = trn_edit_square(p->edit, trn_height_key(key.level + 1, x, z));
            if (!above)
                return false;
            trn_copy_sample(&above->samples, column % TRN_SQUARE_SIDE, row % TRN_SQUARE_SIDE,
                            &square->samples, i, j);
        }
    }
    return true;
}

/* Along one axis of a coarse cell: where the finer level's middle sample lies, from 0 to 1. */
static float middle_of(int32_t samples, int32_t level, int32_t cell)
{
    return trn_minf((float)(1 << (level - 1)) / (float)trn_cell_span(samples, level, cell), 1);
}

/* How much further a cell's triangles can be from the source than those of the level below. Where
 * that level halves the cell, its triangles lie within these, and the gap is greatest at a vertex.
 * Where the map's rim cuts the cell short they may not, and the cell's twist makes up for it. */
static float added_error(const edit_propagation *p, int32_t level, int32_t column, int32_t row)
{
    const float *fine = &p->tile->heights[trn_corner_index(2 * column, 2 * row)];
    const float us[3] = {0, middle_of(p->layer->width, level, column), 1};
    const float vs[3] = {0, middle_of(p->layer->height, level, row), 1};
    const float east = fine[2] - fine[0], south = fine[2 * TRN_TILE_SIDE] - fine[0];
    const float twist = (fine[2 * TRN_TILE_SIDE + 2] - fine[0]) - east - south;
    float gap = 0;
    for (int32_t j = 0; j < 3; j++)
        for (int32_t i = 0; i < 3; i++) {
            const float excess =
                fine[j * TRN_TILE_SIDE + i] - fine[0] - east * us[i] - south * vs[j];
            gap = trn_maxf(gap, trn_triangle_gap(excess, twist, us[i], vs[j]));
        }
    const bool nested = us[1] == vs[1] && (us[1] == 0.5F || us[1] == 1);
    return nested || level == 1 ? gap : gap + fabsf(twist) / 4;
}

/* Block (x, z) of `level`, from the tile in hand, which is of the level below. */
static trn_summary sum_children(const edit_propagation *p, int32_t level, int32_t x, int32_t z,
                                float former_bound)
{
    const int32_t columns =
        trn_least((x + 1) * TRN_BLOCK_CELLS, trn_last_cell(p->layer->width, level) + 1);
    const int32_t rows =
        trn_least((z + 1) * TRN_BLOCK_CELLS, trn_last_cell(p->layer->height, level) + 1);
    trn_summary whole = trn_empty_summary();
    float error = 0;
    for (int32_t row = z * TRN_BLOCK_CELLS; row < rows; row++)
        for (int32_t column = x * TRN_BLOCK_CELLS; column < columns; column++) {
            const trn_summary child =
                trn_get_summary(p->tile, trn_block_index(column / HALF_BLOCK, row / HALF_BLOCK));
            trn_merge_summary(&whole, &child);
            error = trn_maxf(error, child.block.error + added_error(p, level, column, row));
        }
    error = trn_minf(trn_minf(error, former_bound), whole.block.high - whole.block.low);
    whole.block.error = trn_maxf(whole.block.error, error);
    return whole;
}

static void set_block(trn_edited_square *square, int32_t block, trn_summary summary)
{
    square->blocks[block] = summary.block;
    square->block_holes[block] = (uint8_t)summary.holes;
    square->sets_block |= UINT64_C(1) << block;
}

static trn_tile_key tile_of_square(trn_tile_key square)
{
    return trn_height_key(square.level, square.x / TRN_SQUARES_A_TILE,
                          square.z / TRN_SQUARES_A_TILE);
}

static bool lift_blocks(edit_propagation *p, const trn_edited_square *square)
{
    const trn_tile_key own = square->key, key = trn_height_key(own.level + 1, own.x / 2, own.z / 2);
    trn_edited_square *above = trn_edit_square(p->edit, key);
    const trn_height_tile *before =
        above ? trn_require_height_tile(&p->reader, tile_of_square(key), p->edit->error) : NULL;
    if (!before)
        return false;
    above->raised = trn_maxf(above->raised, square->raised);
    above->lowered = trn_maxf(above->lowered, square->lowered);
    for (int32_t block = 0; block < TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS; block++) {
        const int32_t x = (own.x * TRN_SQUARE_BLOCKS + block % TRN_SQUARE_BLOCKS) / 2;
        const int32_t z = (own.z * TRN_SQUARE_BLOCKS + block / TRN_SQUARE_BLOCKS) / 2;
        const int32_t parent = trn_square_block(x, z);
        if (!(square->stale_blocks >> block & 1) || above->stale_blocks >> parent & 1)
            continue;
        /* Neither a sample nor a triangle has moved further, so a small edit adds little. */
        const float former_bound =
            before->blocks[trn_block_index(x, z)].error + square->raised + square->lowered;
        set_block(above, parent, sum_children(p, key.level, x, z, former_bound));
        above->stale_blocks |= UINT64_C(1) << parent;
    }
    return true;
}

/* For a square of level 0: takes its blocks from the tile in hand, and notes what has moved. */
static void measure_square(const edit_propagation *p, trn_edited_square *square,
                           const trn_height_tile *before)
{
    trn_staged_edit *edit = p->edit;
    const int32_t x = square->key.x, z = square->key.z;
    for (int32_t block = 0; block < TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS; block++)
        if (square->stale_blocks >> block & 1) {
            const int32_t index =
                trn_block_index(x * TRN_SQUARE_BLOCKS + block % TRN_SQUARE_BLOCKS,
                                z * TRN_SQUARE_BLOCKS + block / TRN_SQUARE_BLOCKS);
            set_block(square, block, trn_get_summary(p->tile, index));
        }
    const int32_t corner = trn_corner_index(x * TRN_SQUARE_SIDE, z * TRN_SQUARE_SIDE);
    for (int32_t j = 0; j <= TRN_SQUARE_SIDE; j++)
        for (int32_t i = 0; i <= TRN_SQUARE_SIDE; i++) {
            const int32_t at = corner + j * TRN_TILE_SIDE + i;
            const float height = p->tile->heights[at];
            square->raised = trn_maxf(square->raised, height - before->heights[at]);
            square->lowered = trn_maxf(square->lowered, before->heights[at] - height);
            if (!trn_is_hole(p->tile, at)) {
                edit->min_height = trn_minf(edit->min_height, height);
                edit->max_height = trn_maxf(edit->max_height, height);
            }
        }
}

/* A square that is new has never been laid on `before`. One that holds only the map's last column
 * or row has no cells, and so lies just beyond the last tile, on its rim. */
static void remember_unedited(const edit_propagation *p, trn_tile_key key,
                              const trn_height_tile *before)
{
    for (int32_t z = 0; z <= TRN_SQUARES_A_TILE; z++)
        for (int32_t x = 0; x <= TRN_SQUARES_A_TILE; x++) {
            const trn_tile_key own =
                trn_height_key(0, key.x * TRN_SQUARES_A_TILE + x, key.z * TRN_SQUARES_A_TILE + z);
            const int32_t columns =
                trn_least(p->layer->width - own.x * TRN_SQUARE_SIDE, TRN_SQUARE_SIDE);
            const int32_t rows =
                trn_least(p->layer->height - own.z * TRN_SQUARE_SIDE, TRN_SQUARE_SIDE);
            trn_edited_square *square = trn_squares_find(&p->edit->staged, own);
            if (!square || square->unedited->known || (x == TRN_SQUARES_A_TILE && columns > 1) ||
                (z == TRN_SQUARES_A_TILE && rows > 1))
                continue;
            square->unedited->known = true;
            for (int32_t j = 0; j < rows; j++) {
                const int32_t first =
                    trn_sample_index(x * TRN_SQUARE_SIDE, z * TRN_SQUARE_SIDE + j);
                memcpy(&square->unedited->heights[j * TRN_SQUARE_SIDE], &before->heights[first],
                       (size_t)columns * sizeof(float));
                for (int32_t i = 0; i < columns; i++)
                    square->unedited->holes[j] |= (uint32_t)trn_is_hole(before, first + i) << i;
            }
        }
}

/* With the samples round them. Most edits need only a quarter of a tile. */
static void copy_block_rows(trn_height_tile *to, const trn_height_tile *from, int32_t first,
                            int32_t end)
{
    const int32_t sample = first * TRN_BLOCK_CELLS * TRN_TILE_SIDE, block = first * TRN_TILE_BLOCKS;
    const size_t rows = (size_t)(end - first);
    memcpy(&to->heights[sample], &from->heights[sample],
           (rows * TRN_BLOCK_CELLS + 1 + 2 * TRN_TILE_BORDER) * TRN_TILE_SIDE *
               sizeof *to->heights);
    memcpy(&to->blocks[block], &from->blocks[block], rows * TRN_TILE_BLOCKS * sizeof *to->blocks);
    memcpy(to->block_holes, from->block_holes, sizeof to->block_holes);
    memcpy(to->holes, from->holes, sizeof to->holes);
}

static bool lift_tile(edit_propagation *p, trn_tile_key key)
{
    const trn_streamer *streamer = &p->reader.ground->streamer;
    const trn_height_tile *before = trn_require_height_tile(&p->reader, key, p->edit->error);
    if (!before)
        return false;
    trn_edited_square *stale[TRN_SQUARES_A_TILE * TRN_SQUARES_A_TILE];
    int count = 0;
    for (int32_t z = 0; z < TRN_SQUARES_A_TILE; z++)
        for (int32_t x = 0; x < TRN_SQUARES_A_TILE; x++) {
            trn_edited_square *square = trn_squares_find(
                &p->edit->staged, trn_height_key(key.level, key.x * TRN_SQUARES_A_TILE + x,
                                                 key.z * TRN_SQUARES_A_TILE + z));
            if (square && square->stale_blocks)
                stale[count++] = square;
        }
    if (count == 0)
        return true;
    const int32_t first = stale[0]->key.z % TRN_SQUARES_A_TILE * TRN_SQUARE_BLOCKS;
    const int32_t end = (stale[count - 1]->key.z % TRN_SQUARES_A_TILE + 1) * TRN_SQUARE_BLOCKS;
    copy_block_rows(p->tile, before, first, end);
    trn_squares_apply(&p->edit->staged, streamer->map, key, p->tile);
    if (key.level == 0) {
        remember_unedited(p, key, before);
        trn_measure_block_rows(p->layer, key, p->tile, first, end);
    }
    for (int i = 0; key.level == 0 && i < count; i++)
        measure_square(p, stale[i], before);
    for (int i = 0; i < count; i++) {
        if (key.level < streamer->top_level && !lift_blocks(p, stale[i]))
            return false;
        stale[i]->stale_blocks = 0;
    }
    return true;
}

/* Lifting a square takes its tile and the one above. Later levels take the rest above it. */
static void look_ahead(edit_propagation *p, int32_t first)
{
    const trn_edited_squares *staged = &p->edit->staged;
    const int32_t top = p->reader.ground->streamer.top_level;
    const trn_tile_key own = tile_of_square(staged->squares[first]->key);
    const trn_tile_key above = trn_height_key(own.level + 1, own.x / 2, own.z / 2);
    if (!trn_should_look_ahead(&p->reader, own) &&
        (own.level == top || !trn_should_look_ahead(&p->reader, above)))
        return;
    for (int32_t i = first; i < staged->count; i++) {
        trn_tile_key key = tile_of_square(staged->squares[i]->key);
        for (; staged->squares[i]->stale_blocks && key.level < top;
             key = trn_height_key(key.level + 1, key.x / 2, key.z / 2))
            if (!trn_expect_tile(&p->reader, key))
                return;
    }
}

bool trn_edit_propagate(trn_staged_edit *edit)
{
    const trn_streamer *streamer = &edit->editor->ground->streamer;
    trn_height_tile *tile = TRN_RESERVE(streamer->host, trn_height_tile, 1, edit->error);
    if (!tile)
        return false;
    edit_propagation p = {edit, trn_begin_reading(edit->editor->ground, TERRAIN_WAIT),
                          &streamer->map->layers[TRN_LAYER_HEIGHTS], tile};
    bool lifted = true;
    /* Each level appends the next one's squares, so this meets a level only when it is whole. */
    for (int32_t i = 0; lifted && i < edit->staged.count; i++) {
        const trn_edited_square *square = edit->staged.squares[i];
        if (square->stale_blocks)
            look_ahead(&p, i);
        lifted = (square->key.level == streamer->top_level || lift_samples(&p, square)) &&
                 (!square->stale_blocks || lift_tile(&p, tile_of_square(square->key)));
        trn_pause_reading(&p.reader);
    }
    trn_end_reading(&p.reader);
    trn_free(streamer->host, tile);
    return lifted;
}
