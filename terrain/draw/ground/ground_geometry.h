/* The two ways to turn a list of patches into triangles, and the choice between them. */
#ifndef TRN_DRAW_GROUND_GROUND_GEOMETRY_H
#define TRN_DRAW_GROUND_GROUND_GEOMETRY_H

#include "draw/shader_source.h"
#include "lod/select.h"

extern const trn_geometry_stages trn_tessellated_stages, trn_grid_stages;

typedef struct trn_backend {
    trn_device *device;
    const trn_host *host;
    terrain_backend in_use;
    trn_backend_choice choice;
    bool chosen, probed, tessellates;
    terrain_error why_not;
    trn_tessellator tessellator;
    trn_buffer grid_vertices, grid_indices;
} trn_backend;

/* What a back end draws with, for given settings. */
typedef struct trn_geometry {
    const trn_geometry_stages *stages;
    uint32_t switches;
    int32_t diagonals;
} trn_geometry;

typedef enum trn_grid_form {
    TRN_GRID_TRIANGLES,
    TRN_GRID_UNINDEXED, /* For a device that captures no indexed draw. */
    TRN_GRID_LINES      /* For one that draws no wireframe. */
} trn_grid_form;

/* Destroy it even if this fails. */
bool trn_backend_create(trn_backend *backend, trn_device *device, const trn_host *host,
                        terrain_error *error);
void trn_backend_destroy(trn_backend *backend);

/* Logs which back end runs and why, if the choice is new. */
void trn_backend_choose(trn_backend *backend, trn_backend_choice choice);
/* For a driver that passed the probe, and then refused the real shaders. */
void trn_backend_give_up(trn_backend *backend, const terrain_error *why);

trn_geometry trn_backend_geometry(const trn_backend *backend, const trn_values *values);
trn_geometry trn_vertex_geometry(const trn_values *values);

/* Draws trn_patch records from a buffer, with the pipeline in use. */
bool trn_backend_submit(const trn_backend *backend, const trn_geometry *geometry,
                        trn_grid_form form, trn_handle patches, int32_t first, int32_t count,
                        terrain_error *error);
/* As many as the GPU will make. */
uint64_t trn_count_triangles(const trn_geometry *geometry, const trn_patch *patches, int32_t count);

#endif
