/* Hands a run of one mesh's instances to the device, to draw or to capture. */
#ifndef TRN_DRAW_MESH_MESH_SUBMIT_H
#define TRN_DRAW_MESH_MESH_SUBMIT_H

#include "draw/mesh/gpu_mesh.h"

enum {
    /* The most that a capture, or a software renderer, makes in one draw. */
    TRN_PIECE_TRIANGLES = 2 * TRN_SOFTWARE_DRAW_VERTICES
};

typedef struct trn_instance_run {
    const terrain_mesh *mesh;
    trn_mesh_part part;
    trn_spacing spacing;
    const trn_instance *instances;
    int32_t count;
    bool captured;
} trn_instance_run;

/* Binds the mesh's textures, and `count` instances' poses unless those are NULL. */
bool trn_mesh_bind(const terrain_mesh *mesh, const float *poses, int32_t count,
                   terrain_bindings *bindings, terrain_error *error);
/* With the program in use. */
bool trn_mesh_submit(const trn_instance_run *run, terrain_error *error);

#endif
