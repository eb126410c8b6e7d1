/* The two ways to draw a mesh, and the uniforms that they share. */
#ifndef TRN_DRAW_MESH_MESH_PROGRAMS_H
#define TRN_DRAW_MESH_MESH_PROGRAMS_H

#include "draw/mesh/mesh_instance.h"
#include "draw/shader_source.h"
#include "material/uniform_types.h"

/* Meshes take over texture slots that only the ground reads. */
enum {
    TRN_SLOT_MESH_HEIGHTS = TRN_SLOT_DETAIL,
    TRN_SLOT_MESH_SLOPES,
    TRN_SLOT_MESH_POSES
};

extern const terrain_vertex_layout trn_mesh_vertex_layout, trn_mesh_instance_layout;
/* Both take TRN_SKINNED, TRN_DISPLACED and TRN_PIXEL_NORMALS; the first also a spacing. */
extern const trn_geometry_stages trn_mesh_patch_stages, trn_mesh_coarse_stages;

/* clang-format off */
#define TRN_MESH_UNIFORMS(ONE, MANY) \
    ONE(vec4, mesh_screen)   /* Of the edge rule: mode, edge_pixels, max_error_pixels, density. */ \
    ONE(vec4, mesh_distance) /* near and far, negative if unlimited; min_factor and max_factor. */ \
    ONE(vec4, mesh_sizes)    /* edge_length, a cell, the most segments, the heights' side. */ \
    ONE(vec4, mesh_shape)    /* A trn_curve_blend; the lowest and highest displacement. */ \
    ONE(vec4, mesh_material) /* The layer from 0, or -1 for the first rock; mesh.blend_height. */ \
    MANY(vec4, mesh_planes, 6)
/* clang-format on */

typedef struct trn_mesh_uniforms {
    TRN_BLOCK_FIELDS(TRN_MESH_UNIFORMS)
} trn_mesh_uniforms;

trn_mesh_uniforms trn_uniforms_for_mesh(const trn_mesh_context *setting, const trn_shape *shape,
                                        trn_curve_blend blend, int32_t picture_side);

#endif
