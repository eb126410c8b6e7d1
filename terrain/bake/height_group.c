#include "bake/height_group.h"

#include "tiles/lattice.h"

enum {
    MARGIN = TRN_TILE_BORDER << (TRN_GROUP_LEVELS - 1),
    LEVEL_1_BLOCKS = TRN_GROUP_CELLS / 2 / TRN_BLOCK_CELLS
};

_Static_assert(TRN_GROUP_CELLS + 1 + 2 * MARGIN <= TRN_MAX_WINDOW, "A group fits a window.");

typedef struct group_pass {
    trn_bake_pass pass;
    const trn_height_bake *ground;
} group_pass;

typedef struct group_work {
    const trn_height_bake *ground;
    trn_bake_worker *worker;
    int32_t x, z;
    trn_height_window window;
    trn_summary summaries[LEVEL_1_BLOCKS * LEVEL_1_BLOCKS]; /* Of the level in hand, from 1 up. */
    trn_tile tile;
    trn_group_record record;
    uint8_t holes[TRN_TILE_SAMPLES + 7];
} group_work;

/* Takes a square of a level's lattice from the window, and its holes if there are any. */
static void gather(const group_work *self, int32_t level, int32_t column, int32_t row, int32_t side,
                   float *restrict heights, uint8_t *restrict holes)
{
    const trn_height_window *window = &self->window;
    const trn_layer_info *layer = self->ground->layer;
    int32_t columns[TRN_TILE_SIDE] = {0};
    for (int32_t i = 0; i < side; i++)
        columns[i] = trn_lattice_point(column + i, level, layer->width) - window->rect.column;
    const bool unbroken = level == 0 && columns[side - 1] - columns[0] == side - 1;
    for (int32_t j = 0; j < side; j++) {
        const size_t start = trn_place_in(window->rect, window->rect.column,
                                          trn_lattice_point(row + j, level, layer->height));
        const float *from = window->heights + start;
        if (unbroken)
            memcpy(heights + j * side, from + columns[0], (size_t)side * sizeof *heights);
        for (int32_t i = 0; !unbroken && i < side; i++)
            heights[j * side + i] = from[columns[i]];
        for (int32_t i = 0; window->has_voids && i < side; i++)
            holes[j * side + i] = window->voids[start + (size_t)columns[i]];
    }
}

static void gather_tile(group_work *self, trn_tile_key key)
{
    trn_height_tile *tile = &self->tile.ground;
    gather(self, key.level, key.x * TRN_TILE_CELLS - TRN_TILE_BORDER,
           key.z * TRN_TILE_CELLS - TRN_TILE_BORDER, TRN_TILE_SIDE, tile->heights, self->holes);
    memset(tile->holes, 0, sizeof tile->holes);
    memset(self->holes + TRN_TILE_SAMPLES, 0, sizeof self->holes - TRN_TILE_SAMPLES);
    for (size_t byte = 0; self->window.has_voids && byte < sizeof tile->holes; byte++)
        for (size_t bit = 0; bit < 8; bit++)
            tile->holes[byte] |= (uint8_t)(self->holes[8 * byte + bit] << bit);
}

/* Here and below, (x, z) is the tile's place in the group. */
static void merge_finest_blocks(group_work *self, trn_tile_key key, int32_t x, int32_t z)
{
    const trn_layer_info *layer = self->ground->layer;
    trn_height_tile *tile = &self->tile.ground;
    trn_measure_blocks(layer, key, tile);
    const terrain_rect blocks = trn_blocks_on_map(layer, key);
    for (int32_t j = 0; j < blocks.height; j++) {
        trn_summary *row = &self->summaries[(z * TRN_TILE_BLOCKS + j) / 2 * LEVEL_1_BLOCKS];
        for (int32_t i = 0; i < blocks.width; i++) {
            const trn_summary part = trn_get_summary(tile, j * TRN_TILE_BLOCKS + i);
            trn_merge_summary(&row[(x * TRN_TILE_BLOCKS + i) / 2], &part);
        }
    }
}

static void give_blocks(group_work *self, int32_t level, int32_t x, int32_t z)
{
    const int32_t side = trn_group_blocks(level);
    const trn_summary *first = &self->summaries[(z * side + x) * TRN_TILE_BLOCKS];
    for (int32_t j = 0; j < TRN_TILE_BLOCKS; j++)
        for (int32_t i = 0; i < TRN_TILE_BLOCKS; i++)
            trn_set_summary(&self->tile.ground, j * TRN_TILE_BLOCKS + i, &first[j * side + i]);
}

static bool add_tiles(group_work *self, int32_t level, terrain_error *error)
{
    const trn_layer_info *layer = self->ground->layer;
    const int32_t side = trn_group_cells(level) / TRN_TILE_CELLS;
    const int32_t across = trn_least(side, trn_tile_count(layer->width, level) - self->x * side);
    const int32_t down = trn_least(side, trn_tile_count(layer->height, level) - self->z * side);
    for (int32_t z = 0; z < down; z++)
        for (int32_t x = 0; x < across; x++) {
            const trn_tile_key key = {TRN_LAYER_HEIGHTS, level, self->x * side + x,
                                      self->z * side + z};
            gather_tile(self, key);
            if (level == 0)
                merge_finest_blocks(self, key, x, z);
            else
                give_blocks(self, level, x, z);
            if (!trn_add_ground_tile(self->ground, self->worker, key, &self->tile, error))
                return false;
        }
    return true;
}

static bool write_record(group_work *self, int32_t level, terrain_error *error)
{
    trn_group_record *record = &self->record;
    const int32_t cells = trn_group_cells(level), blocks = trn_group_blocks(level);
    memcpy(record->summaries, self->summaries, (size_t)(blocks * blocks) * sizeof(trn_summary));
    memset(record->holes, 0, sizeof record->holes);
    gather(self, trn_least(level, TRN_GROUP_SHIFT), self->x * cells, self->z * cells, cells + 1,
           record->heights, record->holes);
    return trn_write_record(self->ground, self->worker, level, self->x, self->z, record, error);
}

/* In place: each block is written at or before the first of its four parts. */
static void halve_summaries(trn_summary *summaries, int32_t side)
{
    for (int32_t j = 0; j < side / 2; j++)
        for (int32_t i = 0; i < side / 2; i++) {
            const trn_summary *parts = &summaries[2 * (j * side + i)];
            trn_summary whole = parts[0];
            trn_merge_summary(&whole, &parts[1]);
            trn_merge_summary(&whole, &parts[side]);
            trn_merge_summary(&whole, &parts[side + 1]);
            summaries[j * (side / 2) + i] = whole;
        }
}

static bool bake_group(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const trn_height_bake *ground = ((const group_pass *)worker->pass)->ground;
    group_work *self = (group_work *)worker->scratch;
    self->ground = ground;
    self->worker = worker;
    self->x = x;
    self->z = z;
    const terrain_rect core = {x * TRN_GROUP_CELLS, z * TRN_GROUP_CELLS, TRN_GROUP_CELLS + 1,
                               TRN_GROUP_CELLS + 1};
    for (size_t i = 0; i < TRN_COUNT(self->summaries); i++)
        self->summaries[i] = trn_empty_summary();
    if (!trn_read_ground(ground, worker, trn_grow(core, MARGIN), &self->window, error) ||
        !add_tiles(self, 0, error))
        return false;
    for (int32_t level = 1; level < ground->layer->levels; level++) {
        trn_measure_level_errors(ground, &self->window, level, x, z, self->summaries);
        if (level < TRN_GROUP_LEVELS ? !add_tiles(self, level, error)
                                     : !write_record(self, level, error))
            return false;
        halve_summaries(self->summaries, trn_group_blocks(level));
    }
    return trn_write_tiles(worker, error);
}

bool trn_bake_groups(const trn_height_bake *ground, double work, terrain_error *error)
{
    const group_pass self = {{.baker = ground->baker,
                              .run = bake_group,
                              .tasks = ground->groups,
                              .scratch_bytes = sizeof(group_work),
                              .batch_frames = TRN_MAX_BATCH,
                              .work = work},
                             ground};
    return trn_run_bake_pass(&self.pass, error);
}
