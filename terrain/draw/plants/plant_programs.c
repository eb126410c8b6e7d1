#include "draw/plants/plant_programs.h"

#include "draw/plants/plant_pool.h"
#include "trn_plant_shader.h"
#include "trn_shader.h"

#define NUMBER_TEXT(name) TRN_QUOTE(name)

static const char plant_block[] =
    "#define TRN_POOL_WIDTH " NUMBER_TEXT(TRN_POOL_WIDTH) "u\n" TRN_IN_SLOT(TRN_BLOCK_GEOMETRY)
        TRN_BLOCK_GLSL("TrnPlants", TRN_PLANT_UNIFORMS);

static const terrain_vertex_layout model_vertex_layout = {
    sizeof(terrain_plant_vertex),
    5,
    {{TERRAIN_FLOATS, 3, offsetof(terrain_plant_vertex, position)},
     {TERRAIN_FLOATS, 3, offsetof(terrain_plant_vertex, normal)},
     {TERRAIN_FLOATS, 2, offsetof(terrain_plant_vertex, uv)},
     {TERRAIN_UBYTES, 4, offsetof(terrain_plant_vertex, colour)},
     {TERRAIN_UBYTES, 2, offsetof(terrain_plant_vertex, sway)}}};
static const terrain_vertex_layout model_instance_layout = {
    sizeof(trn_model_instance),
    3,
    {{TERRAIN_FLOATS, 4, offsetof(trn_model_instance, root)},
     {TERRAIN_FLOATS, 4, offsetof(trn_model_instance, stance)},
     {TERRAIN_FLOATS, 2, offsetof(trn_model_instance, share)}}};
static const terrain_vertex_layout run_layout = {
    sizeof(trn_blade_run),
    3,
    {{TERRAIN_FLOATS, 4, offsetof(trn_blade_run, corners)},
     {TERRAIN_FLOATS, 2, offsetof(trn_blade_run, cell)},
     {TERRAIN_UINTS, 4, offsetof(trn_blade_run, first_texel)}}};
static const terrain_vertex_layout page_layout = {
    sizeof(trn_impostor_page),
    2,
    {{TERRAIN_FLOATS, 4, 0}, {TERRAIN_UINTS, 4, offsetof(trn_impostor_page, first_texel)}}};

#define PLANT_SHARED                                                                               \
    plant_block, trn_shader_common_glsl, trn_shader_srgb_glsl, "#if TRN_NATURAL\n",                \
        trn_light_block, trn_shader_haze_glsl, trn_plant_shader_plant_light_glsl
#define PLANT_VERTEX PLANT_SHARED, "#endif\n", trn_plant_shader_plant_vertex_glsl
#define PLANT_FRAGMENT                                                                             \
    PLANT_SHARED, "#elif TRN_SHADED\n", trn_shader_pages_glsl, trn_shader_shading_glsl,            \
        "#endif\n", trn_plant_shader_plant_fragment_glsl
#define PLANT_TRAITS(picture_type)                                                                 \
    .samplers = {{"trn_plant_pool", TERRAIN_SAMPLER_UINT_2D},                                      \
                 {"trn_plant_picture", picture_type},                                              \
                 {"trn_far_cache", TERRAIN_SAMPLER_ARRAY}},                                        \
    .block = "TrnPlants", .material = trn_plant_shader_plant_material_glsl

const trn_geometry_stages trn_model_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_model_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_plant_model_frag}},
    .vertices = &model_vertex_layout,
    .instances = &model_instance_layout,
    PLANT_TRAITS(TERRAIN_SAMPLER_2D)};

const trn_geometry_stages trn_impostor_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_pool_glsl,
                                         trn_plant_shader_impostor_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_impostor_frag}},
    .instances = &page_layout,
    PLANT_TRAITS(TERRAIN_SAMPLER_ARRAY)};

const trn_geometry_stages trn_blade_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {PLANT_VERTEX, trn_plant_shader_plant_pool_glsl,
                                         "#if TRN_SHADED\n", trn_shader_pages_glsl,
                                         trn_shader_fine_edits_glsl, TRN_PLACEMENT_PIECES,
                                         "#endif\n", trn_plant_shader_blade_vert},
               [TERRAIN_STAGE_FRAGMENT] = {PLANT_FRAGMENT, trn_plant_shader_blade_frag}},
    .instances = &run_layout,
    PLANT_TRAITS(TERRAIN_SAMPLER_2D)};
