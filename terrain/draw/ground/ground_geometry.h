/* The two ways to turn a list of patches into triangles, and the choice between them. */
#ifndef TRN_DRAW_GROUND_GROUND_GEOMETRY_H
#define TRN_DRAW_GROUND_GROUND_GEOMETRY_H

#include "draw/ground/patch_grids.h"
#include "draw/ground/tessellator_probe.h"
#include "lod/select.h"

extern const trn_geometry_stages trn_tessellated_stages, trn_tessellated_relief_stages,
    trn_grid_stages, trn_grid_relief_stages;

typedef struct trn_backend {
    terrain_device *device;
    const trn_host *host;
    terrain_backend in_use;
    trn_backend_choice choice;
    bool chosen;
    trn_probe_result probe;
    terrain_texture probe_picture;
    terrain_error why_not;
    trn_tessellator tessellator;
    trn_patch_grids grids;
} trn_backend;

/* What a back end draws with, for given settings. */
typedef struct trn_geometry {
    const trn_geometry_stages *stages;
    uint32_t switches;
    int32_t diagonals;
} trn_geometry;

/* Records in a buffer: of trn_relief_patch with TRN_RELIEF among the switches, and else trn_patch.
 */
typedef struct trn_patch_run {
    uint32_t switches;
    int32_t first, count;
    int32_t level_bits; /* Of each patch's inner level; for the tessellator, a bound will do. */
} trn_patch_run;

/* Destroy it even if this fails. */
bool trn_backend_create(trn_backend *backend, terrain_device *device, const trn_host *host,
                        terrain_error *error);
void trn_backend_destroy(trn_backend *backend);

/* Logs which back end runs and why, if the choice is new. */
void trn_backend_choose(trn_backend *backend, trn_backend_choice choice);
/* In each update, for a device whose test patches take some frames to come back. */
bool trn_backend_follow_probe(trn_backend *backend, terrain_error *error);
/* For a driver that passed the probe, and then refused the real shaders. */
void trn_backend_give_up(trn_backend *backend, const terrain_error *why);

trn_geometry trn_backend_geometry(const trn_backend *backend, const trn_values *values);
trn_geometry trn_vertex_geometry(const trn_values *values);

const trn_geometry_stages *trn_stages_for(const trn_geometry *geometry, const trn_patch_run *run);

/* With the pipeline in use. No draw makes more than `most_triangles`, unless that is 0. */
bool trn_backend_submit(const trn_backend *backend, const trn_geometry *geometry,
                        trn_grid_form form, terrain_handle buffer, const trn_patch_run *run,
                        int32_t most_triangles, terrain_error *error);
/* As many as the GPU will make. */
uint64_t trn_count_triangles(const trn_geometry *geometry, const trn_patch *patches, int32_t count);
uint64_t trn_count_relief_triangles(const trn_geometry *geometry, const trn_relief_patch *patch);

#endif
