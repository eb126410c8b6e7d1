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
static uint64_t record_place(const trn_height_bake *ground, int32_t level, int32_t x, int32_t z)
{
    const uint64_t across = (uint64_t)ground->groups_across;
    uint64_t place = ground->records;
    for (int32_t finer = TRN_GROUP_LEVELS; finer < level; finer++)
        place += across * (uint64_t)ground->groups_down * sizes_at(finer).whole;
    return place + ((uint64_t)z * across + (uint64_t)x) * sizes_at(level).whole;
}

void trn_reserve_records(trn_height_bake *ground)
{
    ground->records = 0;
    ground->records =
        trn_bytes_reserve(ground->baker->spool, record_place(ground, ground->layer->levels, 0, 0));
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
        for (int32_t i = 0; i < side; i++)
            trn_merge_summary(&self->summaries[(north + j) * TRN_TILE_BLOCKS + west + i],
                              &self->record.summaries[j * side + i]);
}

static bool join_tile(trn_bake_worker *worker, int32_t tile_x, int32_t tile_z, terrain_error *error)
{
    const trn_height_bake *ground = ((const coarse_pass *)worker->pass)->ground;
    const int32_t level = ((const coarse_pass *)worker->pass)->level;
    coarse_tile_work *self = (coarse_tile_work *)worker->scratch;
    self->key = (trn_tile_key){TRN_LAYER_HEIGHTS, level, tile_x, tile_z};
    self->columns = find_owners(tile_x, level, ground->layer->width, ground->groups_across);
    self->rows = find_owners(tile_z, level, ground->layer->height, ground->groups_down);
    memset(self->tile.ground.holes, 0, sizeof self->tile.ground.holes);
    for (size_t i = 0; i < TRN_COUNT(self->summaries); i++)
        self->summaries[i] = trn_empty_summary();
    const int32_t last = TRN_TILE_SIDE - 1;
    for (int32_t z = self->rows.group[0]; z <= self->rows.group[last]; z++)
        for (int32_t x = self->columns.group[0]; x <= self->columns.group[last]; x++) {
            if (!read_record(ground, worker, level, x, z, &self->record, error))
                return false;
            take_samples(self, x, z);
            take_summaries(self, x, z);
        }
    for (int32_t i = 0; i < (int32_t)TRN_COUNT(self->summaries); i++)
        trn_set_summary(&self->tile.ground, i, &self->summaries[i]);
    return trn_add_ground_tile(ground, worker, self->key, &self->tile, error) &&
           trn_write_tiles(worker, error);
}

bool trn_bake_coarse_level(const trn_height_bake *ground, int32_t level, double work,
                           terrain_error *error)
{
    const coarse_pass self = {{.baker = ground->baker,
                               .run = join_tile,
                               .across = trn_tile_count(ground->layer->width, level),
                               .down = trn_tile_count(ground->layer->height, level),
                               .scratch_bytes = sizeof(coarse_tile_work),
                               .batch_frames = 1,
                               .work = work},
                              ground,
                              level};
    return trn_run_bake_pass(&self.pass, error);
}
