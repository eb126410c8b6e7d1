#include "mesh/pipeline.h"

#include "trn_mesh_shader.h"
#include "trn_shader.h"

#define SHARED trn_shader_common_glsl, trn_mesh_shader_mesh_glsl
#define FRAGMENT                                                                                   \
    SHARED, trn_shader_pages_glsl, trn_shader_detail_glsl, trn_shader_shading_glsl,                \
        trn_mesh_shader_mesh_frag

const trn_pipeline trn_mesh_patch_pipeline = {{
    [TRN_STAGE_VERTEX] = {SHARED, trn_mesh_shader_mesh_pose_glsl, trn_mesh_shader_mesh_patch_vert},
    [TRN_STAGE_CONTROL] = {SHARED, trn_mesh_shader_mesh_rule_glsl, trn_mesh_shader_mesh_patch_tesc},
    [TRN_STAGE_EVALUATION] = {SHARED, trn_mesh_shader_mesh_emit_glsl,
                              trn_mesh_shader_mesh_patch_tese},
    [TRN_STAGE_FRAGMENT] = {FRAGMENT},
}};

const trn_pipeline trn_mesh_coarse_pipeline = {{
    [TRN_STAGE_VERTEX] = {SHARED, trn_mesh_shader_mesh_pose_glsl, trn_mesh_shader_mesh_emit_glsl,
                          trn_mesh_shader_mesh_coarse_vert},
    [TRN_STAGE_FRAGMENT] = {FRAGMENT},
}};

void trn_mesh_uniforms_send(const GladGLContext *gl, GLint location, const trn_setting *setting,
                            const trn_shape *shape, trn_blend blend, int32_t picture_side)
{
    const trn_edge_rule *rule = &setting->rule.ground;
    float vectors[10][4] = {
        {(float)rule->mode, rule->edge_pixels, rule->max_error_pixels, rule->density},
        {rule->near_distance, isinf(rule->far_distance) ? -1 : rule->far_distance, rule->min_factor,
         rule->max_factor},
        {rule->edge_length, setting->rule.cell, TRN_MOST_SEGMENTS, (float)picture_side},
        {blend.own, blend.far, shape->lowest, shape->highest},
    };
    memcpy(&vectors[4], setting->planes, sizeof setting->planes);
    gl->Uniform4fv(location, TRN_COUNT(vectors), (const float *)vectors);
}
