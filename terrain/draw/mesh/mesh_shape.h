/* A mesh as the shaders take it, and what culling and budgets know of it. */
#ifndef TRN_DRAW_MESH_MESH_SHAPE_H
#define TRN_DRAW_MESH_MESH_SHAPE_H

#include <cglm/struct/vec3.h>

#include "draw/mesh/mesh_heights.h"

/* mesh_pose.glsl reads it, four floats at a time. Indices are small enough for floats. */
typedef struct trn_mesh_vertex {
    vec3s position;
    float height;
    vec3s push; /* The normal and the height that all vertices welded here share. */
    float push_height;
    vec3s normal;
    float index;
    float uv[2];
    /* Cut into n segments, the displacement nearby errs by at most [0] / n and [1] / n^2. */
    float roughness[2];
    vec3s along_u; /* The gradient of u. */
    float weld;    /* The index of the first vertex that is welded here. */
    vec3s along_v;
    uint8_t bones[4];
    float weights[4];
} trn_mesh_vertex;

enum {
    TRN_PATCH_POINTS = 9
};

typedef struct trn_mesh_patch {
    uint32_t corners[3];
    /* The edge that faces corner k, from corner k + 1 to k + 2, as its other triangle has it. */
    uint32_t across[3][2];
} trn_mesh_patch;

/* Each end of an edge has a bend: what projecting the edge into that end's tangent plane adds to
 * it. A control point of the edge's cubic moves by a third of own * its end's bend + far * the
 * other's. {0, 0} is flat, {strength, strength} is Phong tessellation and {1, 0} is PN. */
typedef struct trn_curve_blend {
    float own, far;
} trn_curve_blend;

/* The worst of some edges, in the mesh's space. */
typedef struct trn_edge_measure {
    float length;
    float pn_bulge, phong_bulge; /* The error of one segment, for {1, 0} and {1, 1}. */
    float bend;
    float roughness[2];
} trn_edge_measure;

typedef struct trn_mesh_bounds {
    vec3s low, high;
} trn_mesh_bounds;

typedef struct trn_shape {
    trn_mesh_vertex *vertices;
    trn_mesh_patch *patches;
    uint32_t vertex_count, patch_count;
    float lowest, highest; /* Displacement. */
    trn_edge_measure worst;
    trn_mesh_bounds bounds; /* Of the vertices at rest. */
    int32_t bone_count;
    trn_mesh_bounds *bone_bounds; /* Of those that each bone moves; low > high if it moves none. */

    /* Evenly spread triangles, from which to estimate what tessellation will make. */
    struct trn_sampled_triangle {
        uint32_t vertex;
        trn_edge_measure measure;
    } * samples;
    uint32_t sample_count;
} trn_shape;

static inline trn_mesh_bounds trn_no_bounds(void)
{
    return (trn_mesh_bounds){glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
}

static inline trn_mesh_bounds trn_bounds_with(trn_mesh_bounds bounds, vec3s point)
{
    return (trn_mesh_bounds){glms_vec3_minv(bounds.low, point), glms_vec3_maxv(bounds.high, point)};
}

#endif
