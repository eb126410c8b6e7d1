/* Writes every variant of the library's shaders into the current folder, for glslangValidator. */
#include <stdio.h>
#include <stdlib.h>

#include <terrain/look.h>

#include "draw/ground/ground_geometry.h"
#include "draw/look/material_cache.h"
#include "draw/mesh/mesh_programs.h"
#include "draw/plants/plant_programs.h"
#include "gl/gl_program.h"
#include "trn_shader.h"

static int files_written;

static void write_stage(const trn_program_source *source, bool es, terrain_stage stage)
{
    static const char *const endings[TERRAIN_STAGE_COUNT] = {"vert", "tesc", "tese", "frag"};
    const char *texts[TRN_GL_MOST_TEXTS];
    const int count = trn_gl_stage_source(&source->pipeline, es, stage, texts);
    char name[32];
    snprintf(name, sizeof name, "%05d.%s", files_written++, endings[stage]);
    FILE *file = fopen(name, "w");
    bool ok = file != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = fputs(texts[i], file) >= 0;
    if (!ok || fclose(file) != 0) {
        perror(name);
        exit(1);
    }
}

static uint32_t switches_named_in(const char *const *texts)
{
#define QUOTE(name) #name,
    static const char *const names[] = {TRN_SWITCH_NAMES(QUOTE)};
    uint32_t named = 0;
    /* The first text defines them all. */
    for (const char *const *text = texts + 1; *text; text++)
        for (int i = 0; i < TRN_SWITCH_COUNT; i++)
            named |= (uint32_t)(strstr(*text, names[i]) != NULL) << i;
    return named;
}

/* With `always` on, and each mix of the switches in `varied` that the stage tests for. */
static void write_mixes(trn_program_desc desc, terrain_stage stage, uint32_t always,
                        uint32_t varied)
{
    const uint32_t both_spacings = TRN_FRACTIONAL_EVEN | TRN_FRACTIONAL_ODD;
    trn_program_source source;
    trn_assemble_program(&desc, &source);
    if (!source.pipeline.texts[stage][0])
        return;
    varied &= switches_named_in(source.pipeline.texts[stage]);
    for (uint32_t mix = 0; mix <= varied; mix++) {
        if (mix & ~varied || !(~mix & both_spacings))
            continue;
        desc.switches = always | mix;
        trn_assemble_program(&desc, &source);
        write_stage(&source, false, stage);
        write_stage(&source, true, stage);
    }
}

/* The material has switches of its own, and few of the geometry's matter to it. */
static void write_looks(const trn_geometry_stages *stages, bool mesh)
{
    trn_shade_text text = {.uses_light = true,
                           .pieces = {trn_shader_map_styles_glsl, trn_shader_look_glsl}};
    const trn_program_desc desc = {stages, .shade = &text};
    const uint32_t shaded = TRN_SHADED | (mesh ? TRN_MESH : 0U);
    write_mixes(desc, TERRAIN_STAGE_FRAGMENT, shaded, TRN_HILLSHADE | TRN_HEIGHT_TINT);
    text.uses_material = true;
    write_mixes(desc, TERRAIN_STAGE_FRAGMENT, shaded | TRN_NATURAL, TRN_SHADOWS | TRN_HIGH_QUALITY);
    write_mixes(desc, TERRAIN_STAGE_FRAGMENT, shaded | TRN_NATURAL,
                TRN_IMAGERY | TRN_EDITED |
                    (mesh ? TRN_CUBIC : TRN_CACHED | TRN_DISTANT | TRN_RELIEF));
}

/* For depth, the built-in look, and a host's shading that uses the material. */
static void write_plants(const trn_geometry_stages *stages)
{
    const trn_shade_text text = {
        .uses_light = true,
        .uses_material = true,
        .pieces = {"out vec4 colour; void terrain_shade(TerrainSurface s) {"
                   "colour.rgb = terrain_lit(terrain_material(s), s, 1.0); }"}};
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        write_mixes((trn_program_desc){.stages = stages}, stage, 0, 0);
        write_mixes((trn_program_desc){stages, .shade = &text}, stage, TRN_SHADED,
                    TRN_NATURAL | TRN_SHADOWS | TRN_CACHED | TRN_EDITED);
    }
}

int main(void)
{
    const struct {
        const trn_geometry_stages *stages;
        uint32_t always, never;
    } geometries[] = {{&trn_tessellated_stages, 0, TRN_MESH | TRN_RELIEF},
                      {&trn_tessellated_relief_stages, TRN_RELIEF, TRN_MESH | TRN_RELIEF},
                      {&trn_grid_stages, 0, TRN_MESH | TRN_FRACTIONAL_EVEN | TRN_FRACTIONAL_ODD},
                      {&trn_mesh_patch_stages, TRN_MESH, TRN_MESH | TRN_RELIEF | TRN_DETAIL},
                      {&trn_mesh_coarse_stages, TRN_MESH, TRN_MESH | TRN_RELIEF | TRN_DETAIL}};
    const trn_geometry_stages probe = {.pieces = {{trn_shader_probe_vert},
                                                  {trn_shader_probe_tesc},
                                                  {trn_shader_probe_tese},
                                                  {trn_shader_probe_frag}}};
    const trn_shade_text wire = {.pieces = {trn_shader_wire_glsl}};
    const trn_shade_text debug = {.pieces = {trn_shader_debug_glsl}};
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        write_mixes((trn_program_desc){.stages = &probe}, stage, 0, 0);
        write_mixes((trn_program_desc){.stages = &trn_cache_fill_stages}, stage, 0,
                    TRN_DISTANT | TRN_CUBIC | TRN_DETAIL | TRN_EDITED);
        for (size_t i = 0; i < TRN_COUNT(geometries); i++) {
            const trn_geometry_stages *stages = geometries[i].stages;
            const uint32_t always = geometries[i].always;
            const uint32_t others =
                ~(TRN_SHADED | TRN_DEBUG | TRN_Z_UP | TRN_EDITED | geometries[i].never);
            write_mixes((trn_program_desc){stages, .shade = &wire}, stage,
                        always | TRN_SHADED | TRN_EDITED | TRN_HOLES, TRN_CUBIC);
            write_mixes((trn_program_desc){.stages = stages}, stage, always, others);
            write_mixes((trn_program_desc){stages, .shade = &wire}, stage, always | TRN_SHADED,
                        others);
            write_mixes((trn_program_desc){stages, .shade = &debug}, stage,
                        always | TRN_SHADED | TRN_DEBUG, others);
        }
    }
    write_looks(&trn_grid_stages, false);
    write_looks(&trn_mesh_coarse_stages, true);
    write_plants(&trn_model_stages);
    write_plants(&trn_impostor_stages);
    write_plants(&trn_blade_stages);
    return 0;
}
