/* A bake in progress.
 *
 * The source is read once, into a compressed spool. The passes that follow read the spool back in
 * windows of a fixed size, so that memory does not depend on the map or on the source's layout. */
#ifndef TRN_BAKE_BAKE_STATE_H
#define TRN_BAKE_BAKE_STATE_H

#include <terrain/bake.h>

#include "bake/coverage.h"
#include "bake/shared_bytes.h"
#include "tiles/checked_source.h"
#include "tiles/paged_index.h"

enum {
    /* From this many samples outside its areas, a sparse map is its backdrop. */
    TRN_BACKDROP_DISTANCE = 255
};

/* One tier of a layer's index, while it is being filled in. */
typedef struct trn_spooled_tier {
    trn_cell_set pages;
    uint64_t start;
} trn_spooled_tier;

typedef struct trn_baker {
    trn_host host;
    const trn_source *source;
    terrain_bake_desc desc; /* Only its progress and the shape of its reads count. */
    trn_map_file file;      /* A layer with no levels is not baked. */
    int32_t workers;
    trn_shared_bytes *output, *spool;
    trn_bake_memory memory;
    /* Above a layer's top tier comes the place of the link to it. */
    trn_spooled_tier tiers[TRN_LAYER_COUNT][TRN_MAX_TIERS + 1];
    double work_done, work_in_all; /* In samples. */
} trn_baker;

/* The tiles of a level that must be stored: those that reach, with their borders, to where the
 * coverage has any effect. */
static inline bool trn_tiles_near(trn_baker *baker, trn_layer layer, int32_t level,
                                  trn_coverage coverage, trn_cell_set *tiles, terrain_error *error)
{
    const trn_layer_info *info = &baker->file.map.layers[layer];
    const int32_t side = TRN_TILE_CELLS << level;
    const trn_cell_layout grid = {trn_tile_count(info->width, level),
                                  trn_tile_count(info->height, level), side, side};
    return trn_cells_near(&baker->memory, coverage,
                          TRN_BACKDROP_DISTANCE + 1 + (TRN_TILE_BORDER << level), grid, tiles,
                          error);
}

#endif
