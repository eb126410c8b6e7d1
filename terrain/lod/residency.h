/* The tiles on the GPU, which all of a renderer's views share. The mesh reads heights; shading
 * reads pages, of slopes and of pictures. Uploads go through a callback, so this needs no GPU. */
#ifndef TRN_LOD_RESIDENCY_H
#define TRN_LOD_RESIDENCY_H

#include "lod/fine_pool.h"
#include "lod/wanted_tiles.h"

typedef enum trn_pool {
    TRN_POOL_HEIGHTS,
    TRN_POOL_SLOPES,
    TRN_POOL_IMAGES,
    TRN_POOL_COUNT
} trn_pool;

/* Rows of a tile as it is stored, from `first` up to `end`. Zeroed, there are none. */
typedef struct trn_tile_rows {
    int16_t first, end;
} trn_tile_rows;

#define TRN_ALL_ROWS ((trn_tile_rows){0, TRN_TILE_SIDE})

/* `rows` are those that the slot lacks, or that have been edited. */
typedef void (*trn_upload_fn)(trn_uploader *uploader, trn_pool pool, int32_t slot, trn_tile_key key,
                              const trn_tile *tile, trn_tile_rows rows);

typedef struct trn_residency {
    terrain_world *world;
    trn_atlas_slots pools[TRN_POOL_COUNT];
    /* What keeps each pool from being larger. Init guesses it, and a renderer may know better. */
    terrain_budget limited_by[TRN_POOL_COUNT];
    trn_upload_fn upload;
    trn_uploader *uploader;
    int32_t uploads_left;
    uint64_t uploads_made;
    bool crowded; /* A tile found no room, as another view still holds more than its share. */
    int32_t views;
    uint64_t edit_revision;
    /* Heights stay pinned in RAM while they are on the GPU: new patches read their bounds there. */
    const trn_tile *heights[TRN_MAX_SLOTS];
    trn_tile_rows stale[TRN_MAX_SLOTS]; /* Of slope pages: the heights that have been edited. */
    int32_t stale_count;
    trn_fine_pool fine;
    uint64_t reshaped; /* The world's shape_revision, as the fine pages have it. */
} trn_residency;

enum {
    TRN_AWAITED = -1, /* It has been asked for, or there is no room just now. */
    TRN_LOST = -2     /* It cannot be read just now. The world keeps trying, so ask again later. */
};

/* The slots that would hold the whole map. */
int32_t trn_pool_demand(const trn_map *map, trn_pool pool);

/* A zeroed residency may be freed, and so may one that failed here. */
bool trn_residency_init(trn_residency *residency, terrain_world *world,
                        const int32_t capacities[TRN_POOL_COUNT], trn_upload_fn upload,
                        trn_uploader *uploader, terrain_error *error);
void trn_residency_free(trn_residency *residency);

/* The rest needs the world frozen. */

/* Starts one view's update, and brings edits to the GPU. The views share `uploads` evenly. */
void trn_residency_begin(trn_residency *residency, const trn_world_state *state, int32_t uploads,
                         trn_wanted_tiles *wants);
/* The tile's slot, TRN_AWAITED or TRN_LOST. Hold the slot before asking for another. */
int32_t trn_residency_fetch(trn_residency *residency, trn_pool pool, trn_tile_key key, float need,
                            trn_wanted_tiles *wants);
/* The slots of a pool that each view may hold. */
int32_t trn_residency_share(const trn_residency *residency, trn_pool pool);
/* The budget that sets that share. */
terrain_budget trn_residency_budget(const trn_residency *residency, trn_pool pool);

/* The fine pages that each view's mesh may hold, and its shading as many. */
static inline int32_t trn_residency_fine_share(const trn_residency *residency)
{
    return trn_most(residency->fine.slots.capacity / 2 / residency->views, 1);
}

#endif
