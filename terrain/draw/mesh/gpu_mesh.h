/* A mesh on the GPU, and what the meshes of one renderer share. */
#ifndef TRN_DRAW_MESH_GPU_MESH_H
#define TRN_DRAW_MESH_GPU_MESH_H

#include "draw/mesh/mesh_instance.h"
#include "draw/renderer.h"

/* The parts of a mesh's index buffer. Mirrored instances take their triangles turned over, so
 * that front faces and captures wind alike for all. */
typedef enum trn_mesh_part {
    TRN_PART_PATCHES,
    TRN_PART_MIRRORED_PATCHES,
    TRN_PART_TRIANGLES,
    TRN_PART_MIRRORED_TRIANGLES,
    TRN_PART_LINES, /* For a device that draws no wireframe. */
    TRN_PART_COUNT
} trn_mesh_part;

struct terrain_mesh {
    terrain_renderer *renderer;
    terrain_mesh *next;
    trn_shape shape;
    terrain_mesh_surface surface;
    float phong_strength;

    terrain_buffer vertices, indices;
    size_t part_starts[TRN_PART_COUNT]; /* In indices. */
    terrain_texture heights, slopes;    /* Not made without displacement. */
};

enum {
    /* Instances are drawn this many at a time. Every driver's textures have as many rows. */
    TRN_INSTANCE_RUN = 1024
};

typedef struct trn_meshes {
    terrain_mesh *first;
    terrain_buffer instances, loose_vertices, block;
    terrain_texture poses; /* A row an instance. It only grows. */
    bool patches_refused;  /* The driver tessellates the ground, but will not compile ours. */
    trn_instance runs[TRN_PART_LINES][TRN_INSTANCE_RUN];
} trn_meshes;

/* Writes a patch's indices for one part, and returns how many those are. */
int trn_part_indices(trn_mesh_part part, const trn_mesh_patch *patch,
                     uint32_t indices[TRN_PATCH_POINTS]);

#endif
