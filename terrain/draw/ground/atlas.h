/* The textures that hold tiles, sized once to fit streaming.gpu_mb. */
#ifndef TRN_DRAW_GROUND_ATLAS_H
#define TRN_DRAW_GROUND_ATLAS_H

#include "draw/device_calls.h"
#include "draw/ground/slope_page.h"
#include "lod/residency.h"

typedef struct trn_atlas_layout {
    int32_t column_shift, rows;
} trn_atlas_layout;

/* These are also their texture slots. */
enum {
    TRN_ATLAS_HEIGHTS,
    TRN_ATLAS_SLOPES,
    TRN_ATLAS_CURVATURES,
    TRN_ATLAS_PICTURES,
    TRN_ATLAS_PAGE_TABLE,
    TRN_ATLAS_TEXTURES
};

enum {
    TRN_MOST_ARRIVALS = 256,
    TRN_PAGE_TABLE_WIDTH = 128,
    TRN_PAGE_TABLE_ROWS = TRN_PAGE_TABLE_ENTRIES / TRN_PAGE_TABLE_WIDTH
};

struct trn_uploader {
    terrain_device *device;
    const trn_map *map;
    trn_atlas_layout layouts[TRN_POOL_COUNT];
    terrain_texture textures[TRN_ATLAS_TEXTURES];
    uint64_t bytes;
    /* Once there is room for fine edits: see fine_atlas.h. */
    const trn_live_ground *ground;
    uint64_t fine_bytes;
    /* The tiles uploaded since the count was last cleared; it may run past the list. */
    trn_tile_key arrivals[TRN_MOST_ARRIVALS];
    int32_t arrival_count;
    trn_slope_page page;
};
typedef trn_uploader trn_atlas;

/* `atlas` must be zeroed; destroy it even if this fails. Fills in the pools' capacities. */
bool trn_atlas_create(trn_atlas *atlas, terrain_device *device, const terrain_world *world,
                      int32_t megabytes, int32_t capacities[TRN_POOL_COUNT], terrain_error *error);
void trn_atlas_destroy(trn_atlas *atlas);

void trn_atlas_bind(const trn_atlas *atlas, terrain_bindings *bindings);

/* A trn_upload_fn. */
void trn_atlas_upload(trn_atlas *atlas, trn_pool pool, int32_t slot, trn_tile_key key,
                      const trn_tile *tile, trn_tile_rows rows);
/* After the uploads of an update: sends the page tables' changes. */
void trn_atlas_finish(trn_atlas *atlas, trn_residency *residency);

#endif
