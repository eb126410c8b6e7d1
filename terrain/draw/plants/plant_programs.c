#include "draw/plants/plant_programs.h"

#include "draw/look/light_uniforms.h"
#include "draw/plants/plant_pool.h"
#include "trn_plant_shader.h"
#include "trn_shader.h"

#define NUMBER_TEXT(name) TRN_QUOTE(name)

static const char plant_block[] = "#define TRN_POOL_WIDTH " NUMBER_TEXT(
    TRN_POOL_WIDTH) "u\n" TRN_BLOCK_GLSL("TrnPlants", TRN_PLANT_UNIFORMS);
static const char if_built_in[] =
    "#if TRN_NATURAL\n" TRN_BLOCK_GLSL("TrnLight", TRN_LIGHT_UNIFORMS);

#define PLANT_SHARED                                                                               \
    plant_block, trn_shader_common_glsl, trn_shader_srgb_glsl, if_built_in, trn_shader_haze_glsl,  \
        trn_plant_shader_plant_light_glsl
#define PLANT_VERTEX PLANT_SHARED, "#endif\n", trn_plant_shader_plant_vertex_glsl
#define PLANT_FRAGMENT                                                                             \
    PLANT_SHARED, "#elif TRN_SHADED\n", trn_shader_pages_glsl, trn_shader_shading_glsl,            \
        "#endif\n", trn_plant_shader_plant_fragment_glsl
#define PLANT_TRAITS                                                                               \
    .samplers = {"trn_plant_pool", "trn_plant_picture", "trn_far_cache"}, .block = "TrnPlants",    \
    .material = trn_plant_shader_plant_material_glsl

const trn_geometry_stages trn_model_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_model_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_plant_model_frag}},
    PLANT_TRAITS};

const trn_geometry_stages trn_impostor_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_pool_glsl,
                                         trn_plant_shader_impostor_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_impostor_frag}},
    PLANT_TRAITS};

const trn_geometry_stages trn_blade_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_pool_glsl,
                                         "#if TRN_SHADED\n", trn_shader_pages_glsl,
                                         trn_shader_fine_edits_glsl, TRN_PLACEMENT_PIECES,
                                         "#endif\n", trn_plant_shader_blade_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_blade_frag}},
    PLANT_TRAITS};
