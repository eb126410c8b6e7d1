/* The patches of one pass, culled and sorted into runs that each take one program. */
#ifndef TRN_DRAW_GROUND_PATCH_BATCH_H
#define TRN_DRAW_GROUND_PATCH_BATCH_H

#include "draw/ground/ground_geometry.h"
#include "lod/lod.h"

enum {
    /* Relief without holes, and with; then plain ground near, distant and with holes. */
    TRN_PATCH_RUNS = 2 * TRN_GRID_KINDS + 3
};

/* Working memory, which the passes of a view share. It starts zeroed. */
typedef struct trn_patch_lists {
    trn_selection selection;
    trn_relief_patch *scratch;
} trn_patch_lists;

typedef struct trn_batch_request {
    trn_frustum frustum;
    trn_geometry geometry;
    int32_t finest_relief; /* A level of the near cache. */
    float picture_reach;   /* Patches beyond it get a run of their own; 0 for no such run. */
    bool by_level; /* Each run of relief has one inner level. Else they stay nearest first. */
    bool counts;   /* Fill in the statistics. */
} trn_batch_request;

/* It starts zeroed. */
typedef struct trn_patch_batch {
    terrain_buffer plain, relief;
    trn_patch_run runs[TRN_PATCH_RUNS];
    trn_batch_request request;
    bool current; /* It is what that request would give now. */
    uint32_t patch_count, max_level;
    uint64_t triangles;
} trn_patch_batch;

/* Room for the whole of the largest tree, so that no steady frame allocates. */
bool trn_patch_lists_reserve(trn_patch_lists *lists, const trn_host *host, const trn_lod *lod,
                             terrain_error *error);
void trn_patch_lists_free(trn_patch_lists *lists, const trn_host *host);

/* Whether the batch is current, and will do for the request. */
bool trn_patch_batch_serves(const trn_patch_batch *batch, const trn_batch_request *request);
bool trn_patch_batch_fill(trn_patch_batch *batch, trn_patch_lists *lists, trn_lod *lod,
                          terrain_device *device, const trn_batch_request *request,
                          terrain_error *error);
void trn_patch_batch_free(trn_patch_batch *batch, terrain_device *device);

#endif
