#include "draw/mesh/mesh_programs.h"

#include "trn_mesh_shader.h"
#include "trn_shader.h"

static const char mesh_block[] = TRN_BLOCK_GLSL("TrnMesh", TRN_MESH_UNIFORMS);

#define MESH_SAMPLERS                                                                              \
    {                                                                                              \
        "trn_mesh_heights", "trn_mesh_slopes", "trn_mesh_poses"                                    \
    }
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
            [TERRAIN_STAGE_EVALUATION] = {MESH_SHARED, trn_mesh_shader_mesh_emit_glsl,
                                          trn_mesh_shader_mesh_patch_tese},
            [TERRAIN_STAGE_FRAGMENT] = {MESH_FRAGMENT},
        },
    .samplers = MESH_SAMPLERS};

const trn_geometry_stages trn_mesh_coarse_stages = {
    .pieces =
        {
            [TERRAIN_STAGE_VERTEX] = {MESH_SHARED, trn_mesh_shader_mesh_pose_glsl,
                                      trn_mesh_shader_mesh_emit_glsl,
                                      trn_mesh_shader_mesh_coarse_vert},
            [TERRAIN_STAGE_FRAGMENT] = {MESH_FRAGMENT},
        },
    .samplers = MESH_SAMPLERS};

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
