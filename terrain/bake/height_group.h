/* Heights are baked in groups of 512 x 512 cells. A group makes its own tiles of the three finest
 * levels, and leaves a record of its share in each coarser one, from which those tiles are joined.
 */
#ifndef TRN_BAKE_HEIGHT_GROUP_H
#define TRN_BAKE_HEIGHT_GROUP_H

#include "bake/tile_writer.h"
#include "bake/void_fill.h"
#include "tiles/blocks.h"

enum {
    TRN_GROUP_LEVELS = 3,
    TRN_GROUP_SHIFT = TRN_TILE_SHIFT + TRN_GROUP_LEVELS - 1,
    TRN_GROUP_CELLS = 1 << TRN_GROUP_SHIFT,
    TRN_RECORD_CELLS = TRN_GROUP_CELLS >> TRN_GROUP_LEVELS,
    TRN_RECORD_BLOCKS = TRN_RECORD_CELLS / TRN_BLOCK_CELLS
};

/* What the passes over the heights share. */
typedef struct trn_height_bake {
    trn_baker *baker;
    const trn_layer_info *layer;
    trn_spooled_raster raster, guide;
    bool guided;
    float step;          /* Of quantisation; 0 for none. */
    trn_coverage stored; /* Has areas only if the map has a backdrop. */
    trn_cell_set groups;
    /* The level above a group's own, whose cells' corners lie in other groups. */
    float *corners;
    trn_cell_set corner_cells;
    uint64_t records; /* Where they start in the spool. */
} trn_height_bake;

/* Reads a window of final heights: filled and quantised. Its voids are the holes. */
bool trn_read_ground(const trn_height_bake *ground, trn_bake_worker *worker, terrain_rect rect,
                     trn_height_window *window, terrain_error *error);

/* The height at a corner of a cell that is larger than a group. */
float trn_far_corner(const trn_height_bake *ground, int32_t column, int32_t row);

/* A group's cells, or blocks, along a side at a level; 1 where it is only part of one. */
static inline int32_t trn_group_cells(int32_t level)
{
    return level < TRN_GROUP_SHIFT ? TRN_GROUP_CELLS >> level : 1;
}

static inline int32_t trn_group_blocks(int32_t level)
{
    return (trn_group_cells(level) + TRN_BLOCK_CELLS - 1) / TRN_BLOCK_CELLS;
}

/* A group's share in one level. Only the start of each array is used, row by row. */
typedef struct trn_group_record {
    trn_summary summaries[TRN_RECORD_BLOCKS * TRN_RECORD_BLOCKS];
    float heights[(TRN_RECORD_CELLS + 1) * (TRN_RECORD_CELLS + 1)];
    uint8_t holes[(TRN_RECORD_CELLS + 1) * (TRN_RECORD_CELLS + 1)];
} trn_group_record;

/* Sets aside room in the spool. */
void trn_reserve_records(trn_height_bake *ground);
/* Here x and z count groups. */
bool trn_write_record(const trn_height_bake *ground, trn_bake_worker *worker, int32_t level,
                      int32_t x, int32_t z, const trn_group_record *record, terrain_error *error);

/* Raises the errors of a group's summaries at a level to the gaps of its own samples. */
void trn_measure_level_errors(const trn_height_bake *ground, const trn_height_window *window,
                              int32_t level, int32_t x, int32_t z, trn_summary *summaries);

/* Rounds the bounds of a quantised map up to numbers that pack well, and adds the tile. */
bool trn_add_ground_tile(const trn_height_bake *ground, trn_bake_worker *worker, trn_tile_key key,
                         trn_tile *tile, terrain_error *error);

bool trn_bake_groups(const trn_height_bake *ground, double work, terrain_error *error);
bool trn_bake_coarse_level(const trn_height_bake *ground, int32_t level, double work,
                           terrain_error *error);

#endif
