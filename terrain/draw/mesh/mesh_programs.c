#include "draw/mesh/mesh_programs.h"

#include "trn_mesh_shader.h"
#include "trn_shader.h"

static const char mesh_block[] =
    TRN_IN_SLOT(TRN_BLOCK_GEOMETRY) TRN_BLOCK_GLSL("TrnMesh", TRN_MESH_UNIFORMS);

#define AT(field) offsetof(trn_mesh_vertex, field)
const terrain_vertex_layout trn_mesh_vertex_layout = {sizeof(trn_mesh_vertex),
                                                      8,
                                                      {{TERRAIN_FLOATS, 4, AT(position)},
                                                       {TERRAIN_FLOATS, 4, AT(push)},
                                                       {TERRAIN_FLOATS, 4, AT(normal)},
                                                       {TERRAIN_FLOATS, 4, AT(uv)},
                                                       {TERRAIN_FLOATS, 4, AT(along_u)},
                                                       {TERRAIN_FLOATS, 3, AT(along_v)},
                                                       {TERRAIN_UBYTES, 4, AT(bones)},
                                                       {TERRAIN_FLOATS, 4, AT(weights)}}};

const terrain_vertex_layout trn_mesh_instance_layout = {
    sizeof(trn_instance),
    4,
    {{TERRAIN_FLOATS, 4, offsetof(trn_instance, rows[0])},
     {TERRAIN_FLOATS, 4, offsetof(trn_instance, rows[1])},
     {TERRAIN_FLOATS, 4, offsetof(trn_instance, rows[2])},
     {TERRAIN_FLOATS, 2, offsetof(trn_instance, stretch)}}};

#define MESH_TRAITS                                                                                \
    .vertices = &trn_mesh_vertex_layout, .instances = &trn_mesh_instance_layout,                   \
    .samplers = {{"trn_mesh_heights", TERRAIN_SAMPLER_2D},                                         \
                 {"trn_mesh_slopes", TERRAIN_SAMPLER_2D},                                          \
                 {"trn_mesh_poses", TERRAIN_SAMPLER_2D}},                                          \
    .block = "TrnMesh"
#define MESH_SHARED mesh_block, trn_shader_common_glsl, trn_mesh_shader_mesh_glsl
#define MESH_FRAGMENT                                                                              \
    MESH_SHARED, trn_shader_pages_glsl, trn_shader_fine_edits_glsl, trn_shader_surface_glsl,       \
        trn_shader_resident_surface_glsl, trn_shader_srgb_glsl, trn_shader_shading_glsl,           \
        trn_mesh_shader_mesh_frag

const trn_geometry_stages trn_mesh_patch_stages = {
    .pieces =
        {
            [TERRAIN_STAGE_VERTEX] = {MESH_SHARED, trn_mesh_shader_mesh_pose_glsl,
                                      trn_mesh_shader_mesh_patch_vert},
            [TERRAIN_STAGE_CONTROL] = {MESH_SHARED, trn_mesh_shader_mesh_rule_glsl,
                                       trn_mesh_shader_mesh_patch_tesc},
            [TERRAIN_STAGE_EVALUATION] = {MESH_SHARED, trn_shader_vertex_outputs_glsl,
                                          trn_mesh_shader_mesh_emit_glsl,
                                          trn_mesh_shader_mesh_patch_tese},
            [TERRAIN_STAGE_FRAGMENT] = {MESH_FRAGMENT},
        },
    .patch_points = TRN_PATCH_POINTS,
    MESH_TRAITS};

const trn_geometry_stages trn_mesh_coarse_stages = {
    .pieces =
        {
            [TERRAIN_STAGE_VERTEX] = {MESH_SHARED, trn_mesh_shader_mesh_pose_glsl,
                                      trn_shader_vertex_outputs_glsl,
                                      trn_mesh_shader_mesh_emit_glsl,
                                      trn_mesh_shader_mesh_coarse_vert},
            [TERRAIN_STAGE_FRAGMENT] = {MESH_FRAGMENT},
        },
    MESH_TRAITS};

trn_mesh_uniforms trn_uniforms_for_mesh(const trn_mesh_context *setting, const trn_shape *shape,
                                        trn_curve_blend blend, int32_t picture_side)
{
    const trn_edge_rule *rule = &setting->rule.ground;
    trn_mesh_uniforms uniforms = {
        .mesh_screen = {(float)rule->mode, rule->edge_pixels, rule->max_error_pixels,
                        rule->density},
        .mesh_distance = {rule->near_distance, isinf(rule->far_distance) ? -1 : rule->far_distance,
                          rule->min_factor, rule->max_factor},
        .mesh_sizes = {rule->edge_length, setting->rule.cell, TRN_MOST_SEGMENTS,
                       (float)picture_side},
        .mesh_shape = {blend.own, blend.far, shape->lowest, shape->highest}};
    memcpy(uniforms.mesh_planes, setting->planes, sizeof setting->planes);
    return uniforms;
}
