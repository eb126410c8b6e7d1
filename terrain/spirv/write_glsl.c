/* A step of the build. Writes into glsl/ the source of every SPIR-V module that a renderer can ask
 * for, as KEY.vert and so on, and as KEY.glsl the text that goes before a host's shading. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "spirv/every_program.h"

static void write_module(const terrain_pipeline_desc *pipeline, terrain_stage stage,
                         const char *ending)
{
    char name[64];
    (void)snprintf(name, sizeof name, "glsl/%016" PRIx64 ".%s", pipeline->modules[stage], ending);
    FILE *file = fopen(name, "wb");
    bool written = file && fputs("#version 450\n", file) >= 0;
    for (const char *const *text = pipeline->texts[stage]; written && *text; text++)
        written = fputs(*text, file) >= 0;
    if (!written || fclose(file) != 0) {
        perror(name);
        exit(1);
    }
}

/* Programs that share a stage write the same file. */
static void write_program(const trn_geometry_stages *stages, uint32_t forms, trn_shading_kind kind)
{
    const char *endings[TERRAIN_STAGE_COUNT] = {"vert", "tesc", "tese",
                                                kind == TRN_SHADING_HOST ? "glsl" : "frag"};
    const trn_shade_text text = trn_shade_text_for(kind, (forms & TRN_NATURAL) != 0);
    const trn_program_desc desc = {stages, forms | trn_forms_of_shading(kind),
                                   text.pieces[0] ? &text : NULL, true};
    trn_program_source source;
    trn_assemble_program(&desc, &source);
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++)
        if (source.pipeline.modules[stage])
            write_module(&source.pipeline, stage, endings[stage]);
}

int main(void)
{
    trn_visit_programs(write_program);
    return 0;
}
