/* Writes every variant of the library's shaders into the current folder, for glslangValidator. */
#include <stdio.h>
#include <stdlib.h>

#include <terrain/look.h>

#include "draw/ground/ground_geometry.h"
#include "draw/look/look_variant.h"
#include "draw/mesh/mesh_programs.h"
#include "gl/gl_program.h"
#include "trn_shader.h"

static int files_written;

static void write_stage(const trn_program_source *source, bool es, trn_stage stage)
{
    static const char *const endings[TRN_STAGE_COUNT] = {"vert", "tesc", "tese", "frag"};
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
static void write_mixes(trn_program_desc desc, trn_stage stage, uint32_t always, uint32_t varied)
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

static void write_looks(const trn_geometry_stages *pipeline)
{
    /* The count of layers only sizes loops and arrays, so its two ends will do. */
    for (uint32_t kind = 0; kind < 32 + TRN_STYLE_PLAIN; kind++) {
        const trn_look_features features = {.style = kind < 32 ? TRN_STYLE_NATURAL
                                                               : (trn_style)(kind - 31),
                                            .layers = kind & 16 ? TERRAIN_MAX_LAYERS : 1,
                                            .high_quality = kind & 1,
                                            .shadows = kind & 2,
                                            .splat = kind & 4,
                                            .imagery = kind & 8};
        trn_shade_text text = {0};
        trn_look_text(trn_look_pack(features), &text);
        write_mixes((trn_program_desc){pipeline, .shade = &text}, TRN_STAGE_FRAGMENT, TRN_SHADED,
                    pipeline == &trn_grid_stages ? TRN_DISTANT : 0);
    }
}

int main(void)
{
    const trn_geometry_stages *const pipelines[] = {
        &trn_tessellated_stages, &trn_grid_stages, &trn_mesh_patch_stages, &trn_mesh_coarse_stages};
    const trn_geometry_stages probe = {.pieces = {{trn_shader_probe_vert}, {trn_shader_probe_tesc}, {trn_shader_probe_tese}, {trn_shader_probe_frag}}};
    const trn_shade_text wire = {.pieces = {trn_shader_wire_glsl}};
    const trn_shade_text debug = {.pieces = {trn_shader_debug_glsl}};
    const uint32_t others = ~(uint32_t)(TRN_SHADED | TRN_DEBUG | TRN_Z_UP);
    for (trn_stage stage = 0; stage < TRN_STAGE_COUNT; stage++) {
        write_mixes((trn_program_desc){.stages = &probe}, stage, 0, 0);
        for (size_t i = 0; i < TRN_COUNT(pipelines); i++) {
            write_mixes((trn_program_desc){.stages = pipelines[i]}, stage, 0, others);
            write_mixes((trn_program_desc){pipelines[i], .shade = &wire}, stage, TRN_SHADED,
                        others);
            write_mixes((trn_program_desc){pipelines[i], .shade = &debug}, stage,
                        TRN_SHADED | TRN_DEBUG, others);
        }
    }
    for (size_t i = 0; i < TRN_COUNT(pipelines); i++)
        write_looks(pipelines[i]);
    return 0;
}
