/* Brings the host's instances into the map's axes, bounds them and budgets for them. */
#ifndef TRN_DRAW_MESH_MESH_INSTANCE_H
#define TRN_DRAW_MESH_MESH_INSTANCE_H

#include "draw/mesh/mesh_edge_rule.h"
#include "lod/select.h"

/* What the shaders get of an instance; mesh_pose.glsl reads it. */
typedef struct trn_instance {
    float rows[3][4]; /* From the mesh's space to offsets from the anchor. */
    float stretch;    /* No length grows by more. */
    float pose_row;
    float segments; /* No edge wants more. */
} trn_instance;

/* What all the instances of a call share. Positions are offsets from the anchor. */
typedef struct trn_mesh_context {
    const terrain_placement *placement;
    const double *anchor;
    trn_eye eye; /* The one that detail follows. */
    trn_mesh_rule rule;
    float planes[6][4];
} trn_mesh_context;

/* One instance of a shape. */
typedef struct trn_placed_instance {
    trn_instance record;
    const trn_shape *shape;
    trn_curve_blend blend;
    const float *pose; /* NULL at rest. */
    float pose_stretch;
    trn_box box; /* Of the posed vertices, from the eye. */
    float reach; /* How far beyond the box curvature and displacement can go. */
    bool mirrored;
} trn_placed_instance;

/* Whether every matrix is finite and affine. */
bool trn_group_check(const terrain_mesh_group *group, int32_t bone_count, size_t number,
                     terrain_error *error);

/* False if there is nothing to draw. `placed` comes with its shape and blend. */
bool trn_instance_place(trn_placed_instance *placed, const trn_mesh_context *setting,
                        const terrain_mesh_group *group, size_t index);
bool trn_instance_is_outside(const trn_placed_instance *placed, const trn_mesh_context *setting);
/* Estimates what each of its patches wants. */
void trn_instance_tally(const trn_placed_instance *placed, const trn_mesh_context *setting,
                        size_t index, trn_segment_tally *tally);

#endif
