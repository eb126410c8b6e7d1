/* The tiles that are larger than a group, joined from the groups' records. */
#include "bake/height_group.h"

#include "tiles/lattice.h"

typedef struct record_sizes {
    size_t summaries, heights, holes, whole;
} record_sizes;

static record_sizes sizes_at(int32_t level)
{
    const size_t blocks = (size_t)trn_group_blocks(level);
    const size_t side = (size_t)trn_group_cells(level) + 1;
    record_sizes sizes = {blocks * blocks * sizeof(trn_summary), side * side * sizeof(float),
                          side * side, 0};
    sizes.whole = sizes.summaries + sizes.heights + sizes.holes;
    return sizes;
}

/* Level by level, so that each pass reads one stretch of the spool. */
static uint64_t level_start(const trn_height_bake *ground, int32_t level)
{
    uint64_t start = 0;
    for (int32_t finer = TRN_GROUP_LEVELS; finer < level; finer++)
        start += (uint64_t)ground->groups.count * sizes_at(finer).whole;
    return start;
}

static uint64_t record_place(const trn_height_bake *ground, int32_t level, int32_t x, int32_t z)
{
    return ground->records + level_start(ground, level) +
           (uint64_t)trn_cell_number(&ground->groups, x, z) * sizes_at(level).whole;
}

void trn_reserve_records(trn_height_bake *ground)
{
    ground->records =
        trn_bytes_reserve(ground->baker->spool, level_start(ground, ground->layer->levels));
}

bool trn_write_record(const trn_height_bake *ground, trn_bake_worker *worker, int32_t level,
                      int32_t x, int32_t z, const trn_group_record *record, terrain_error *error)
{
    const record_sizes sizes = sizes_at(level);
    uint8_t *bytes = worker->codec->content;
    memcpy(bytes, record->summaries, sizes.summaries);
    memcpy(bytes + sizes.summaries, record->heights, sizes.heights);
    memcpy(bytes + sizes.summaries + sizes.heights, record->holes, sizes.holes);
    return trn_bytes_write(ground->baker->spool, record_place(ground, level, x, z), bytes,
                           sizes.whole, error);
}

static bool read_record(const trn_height_bake *ground, trn_bake_worker *worker, int32_t level,
                        int32_t x, int32_t z, trn_group_record *record, terrain_error *error)
{
    const record_sizes sizes = sizes_at(level);
    uint8_t *bytes = worker->codec->content;
    if (!trn_bytes_read(ground->baker->spool, record_place(ground, level, x, z), bytes, sizes.whole,
                        error))
        return false;
    memcpy(record->summaries, bytes, sizes.summaries);
    memcpy(record->heights, bytes + sizes.summaries, sizes.heights);
    memcpy(record->holes, bytes + sizes.summaries + sizes.heights, sizes.holes);
    return true;
}

/* Which group holds each sample along a side of a tile, and where in its record. */
typedef struct sample_owners {
    int32_t group[TRN_TILE_SIDE], place[TRN_TILE_SIDE];
} sample_owners;

static sample_owners find_owners(int32_t tile, int32_t level, int32_t samples, int32_t groups)
{
    sample_owners found;
    for (int32_t i = 0; i < TRN_TILE_SIDE; i++) {
        const int32_t point =
            trn_lattice_point(tile * TRN_TILE_CELLS - TRN_TILE_BORDER + i, level, samples);
        found.group[i] = trn_least(point >> TRN_GROUP_SHIFT, groups - 1);
        found.place[i] = point == samples - 1
                             ? trn_group_cells(level)
                             : point % TRN_GROUP_CELLS >> trn_least(level, TRN_GROUP_SHIFT);
    }
    return found;
}

typedef struct coarse_pass {
    trn_bake_pass pass;
    const trn_height_bake *ground;
    int32_t level;
} coarse_pass;

typedef struct coarse_tile_work {
    trn_tile_key key;
    sample_owners columns, rows;
    trn_group_record record;
    trn_summary summaries[TRN_TILE_BLOCKS * TRN_TILE_BLOCKS];
    int32_t groups_taken[TRN_TILE_BLOCKS * TRN_TILE_BLOCKS]; /* By each block. */
    trn_tile tile;
} coarse_tile_work;

/* Here and below, (x, z) is the group whose record is in hand. */
static void take_samples(coarse_tile_work *self, int32_t x, int32_t z)
{
    const int32_t side = trn_group_cells(self->key.level) + 1;
    trn_height_tile *tile = &self->tile.ground;
    for (int32_t j = 0; j < TRN_TILE_SIDE; j++)
        for (int32_t i = 0; self->rows.group[j] == z && i < TRN_TILE_SIDE; i++) {
            if (self->columns.group[i] != x)
                continue;
            const int32_t from = self->rows.place[j] * side + self->columns.place[i];
            const int32_t to = j * TRN_TILE_SIDE + i;
            tile->heights[to] = self->record.heights[from];
            tile->holes[to >> 3] &= (uint8_t) ~(1 << (to & 7));
            tile->holes[to >> 3] |= (uint8_t)(self->record.holes[from] << (to & 7));
        }
}

static void take_summaries(coarse_tile_work *self, int32_t x, int32_t z)
{
    const trn_tile_key key = self->key;
    const int32_t shift = key.level + TRN_TILE_SHIFT - TRN_GROUP_SHIFT;
    if (x >> shift != key.x || z >> shift != key.z)
        return;
    const int32_t side = trn_group_blocks(key.level);
    const int32_t west = (x - (key.x << shift)) * TRN_TILE_BLOCKS >> shift;
    const int32_t north = (z - (key.z << shift)) * TRN_TILE_BLOCKS >> shift;
    for (int32_t j = 0; j < side; j++)
        for (int32_t i = 0; i < side; i++) {
            const int32_t block = (north + j) * TRN_TILE_BLOCKS + west + i;
            trn_merge_summary(&self->summaries[block], &self->record.summaries[j * side + i]);
            self->groups_taken[block]++;
        }
}

/* Along one side of a block, the groups that it has a part in. */
static int32_t groups_in_block(int32_t block, int32_t level, int32_t groups)
{
    const int32_t whole = trn_most((TRN_BLOCK_CELLS << level) >> TRN_GROUP_SHIFT, 1);
    return whole == 1 ? 1 : trn_least(whole, groups - block * whole);
}

/* Adds the backdrop's bounds, which the tile still holds, to the blocks that lack some group. */
static void take_backdrop_blocks(coarse_tile_work *self, const trn_height_bake *ground)
{
    const trn_tile_key key = self->key;
    const terrain_rect blocks = trn_blocks_on_map(ground->layer, key);
    for (int32_t j = 0; j < blocks.height; j++)
        for (int32_t i = 0; i < blocks.width; i++) {
            const int32_t at = j * TRN_TILE_BLOCKS + i, taken = self->groups_taken[at];
            if (taken ==
                groups_in_block(key.x * TRN_TILE_BLOCKS + i, key.level, ground->groups.across) *
                    groups_in_block(key.z * TRN_TILE_BLOCKS + j, key.level, ground->groups.down))
                continue;
            const trn_summary backdrop = trn_get_summary(&self->tile.ground, at);
            trn_merge_summary(&self->summaries[at], &backdrop);
            /* A cell may have one corner on the data and cover backdrop, which nothing measured. */
            trn_block *block = &self->summaries[at].block;
            if (taken > 0 && key.level > TRN_GROUP_SHIFT)
                block->error = trn_maxf(block->error, (block->high - block->low) * (1 + 0x1p-18F));
        }
}

static bool join_tile(trn_bake_worker *worker, int32_t tile_x, int32_t tile_z, terrain_error *error)
{
    const trn_height_bake *ground = ((const coarse_pass *)worker->pass)->ground;
    const int32_t level = ((const coarse_pass *)worker->pass)->level;
    coarse_tile_work *self = (coarse_tile_work *)worker->scratch;
    self->key = (trn_tile_key){TRN_LAYER_HEIGHTS, level, tile_x, tile_z};
    self->columns = find_owners(tile_x, level, ground->layer->width, ground->groups.across);
    self->rows = find_owners(tile_z, level, ground->layer->height, ground->groups.down);
    if (ground->stored.areas)
        trn_backdrop_tile(&ground->baker->file.backdrop, ground->layer, self->key,
                          &self->tile.ground);
    else
        memset(self->tile.ground.holes, 0, sizeof self->tile.ground.holes);
    memset(self->groups_taken, 0, sizeof self->groups_taken);
    for (size_t i = 0; i < TRN_COUNT(self->summaries); i++)
        self->summaries[i] = trn_empty_summary();
    const int32_t last = TRN_TILE_SIDE - 1;
    for (int32_t z = self->rows.group[0]; z <= self->rows.group[last]; z++)
        for (int32_t x = trn_next_cell(&ground->groups, self->columns.group[0], z);
             x <= self->columns.group[last]; x = trn_next_cell(&ground->groups, x + 1, z)) {
            if (!read_record(ground, worker, level, x, z, &self->record, error))
                return false;
            take_samples(self, x, z);
            take_summaries(self, x, z);
        }
    if (ground->stored.areas)
        take_backdrop_blocks(self, ground);
    for (int32_t i = 0; i < (int32_t)TRN_COUNT(self->summaries); i++)
        trn_set_summary(&self->tile.ground, i, &self->summaries[i]);
    return trn_add_ground_tile(ground, worker, self->key, &self->tile, error) &&
           trn_write_tiles(worker, error);
}

bool trn_bake_coarse_level(const trn_height_bake *ground, int32_t level, double work,
                           terrain_error *error)
{
    coarse_pass self = {{.baker = ground->baker,
                         .run = join_tile,
                         .scratch_bytes = sizeof(coarse_tile_work),
                         .batch_frames = 1,
                         .work = work},
                        ground,
                        level};
    return trn_tiles_near(ground->baker, TRN_LAYER_HEIGHTS, level, ground->stored, &self.pass.tasks,
                          error) &&
           trn_run_bake_pass(&self.pass, error);
}
