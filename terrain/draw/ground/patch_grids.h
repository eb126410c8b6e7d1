/* What the vertex-only back end draws for a patch: a grid for each tessellation level. */
#ifndef TRN_DRAW_GROUND_PATCH_GRIDS_H
#define TRN_DRAW_GROUND_PATCH_GRIDS_H

#include "draw/device_calls.h"
#include "lod/relief_levels.h"

enum {
    TRN_GRID_KINDS = TRN_MOST_LEVEL_BITS - TRN_LEAST_LEVEL_BITS + 1,
    /* As trn_tessellator.diagonals. Each points at the middle, as morphing needs. */
    TRN_GRID_DIAGONALS = 0xCC33
};

typedef enum trn_grid_form {
    TRN_GRID_TRIANGLES,
    TRN_GRID_UNINDEXED, /* For a device that captures no indexed draw. */
    TRN_GRID_LINES      /* For one that draws no wireframe. */
} trn_grid_form;

typedef struct trn_patch_grids {
    /* Each grid has its shared vertices and then each triangle's own; its triangles' indices and
     * then their lines'. */
    terrain_buffer vertices, indices;
    int32_t first_vertex[TRN_GRID_KINDS + 1], first_index[TRN_GRID_KINDS + 1];
} trn_patch_grids;

extern const terrain_vertex_layout trn_grid_layout;

bool trn_patch_grids_make(trn_patch_grids *grids, terrain_device *device, const trn_host *host,
                          terrain_error *error);
/* All of a draw call but its instances. */
terrain_draw_call trn_patch_grid_call(const trn_patch_grids *grids, int32_t level_bits,
                                      trn_grid_form form);

#endif
