/* Writes every variant of the library's shaders into the current folder, for glslangValidator. */
#include <stdio.h>
#include <stdlib.h>

#include "gl/gl_program.h"
#include "spirv/every_program.h"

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

/* Compilers check both sides of a plain `if`, so only the forms need every mix. The other switches
 * are all off, and then all on. */
static void write_program(const trn_geometry_stages *stages, uint32_t forms, trn_shading_kind kind)
{
    trn_shade_text text = trn_shade_text_for(kind, (forms & TRN_NATURAL) != 0);
    if (kind == TRN_SHADING_HOST)
        text.pieces[1] = "out vec4 colour; void terrain_shade(TerrainSurface s) {"
                         "colour.rgb = terrain_lit(terrain_material(s), s, terrain_shadow(s)); }";
    const uint32_t others = (1U << TRN_SWITCH_COUNT) - (1U << TRN_FORM_COUNT);
    const uint32_t mixes[] = {0, others & ~(uint32_t)TRN_FRACTIONAL_EVEN};
    for (size_t i = 0; i < TRN_COUNT(mixes); i++) {
        const trn_program_desc desc = {stages, forms | trn_forms_of_shading(kind) | mixes[i],
                                       .shade = text.pieces[0] ? &text : NULL};
        trn_program_source source;
        trn_assemble_program(&desc, &source);
        for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++)
            for (int es = 0; es < 2 && source.pipeline.texts[stage][0]; es++)
                write_stage(&source, es, stage);
    }
}

int main(void)
{
    trn_visit_programs(write_program);
    return 0;
}
