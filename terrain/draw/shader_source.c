#include "draw/shader_source.h"

#include <stdio.h>

#include "draw/ground/fine_atlas.h"
#include "draw/look/light_uniforms.h"
#include "draw/view_uniforms.h"
#include "trn_shader.h"

/* The shaders get these under the same names. */
/* clang-format off */
#define SHARED_INTEGERS(X) \
    X(TRN_TILE_SHIFT) X(TRN_TILE_CELLS) X(TRN_TILE_BORDER) X(TRN_TILE_SIDE) X(TRN_IMAGE_SIDE) \
    X(TRN_LAYER_COUNT) X(TRN_PAGE_TABLE_BITS) X(TRN_PAGE_TABLE_WIDTH) X(TRN_PAGE_TABLE_ROWS) \
    X(TRN_PAGE_KINDS_A_LAYER) X(TRN_PAGE_SLOT_SHIFT) X(TRN_PAGE_FADE_SHIFT) \
    X(TRN_VERTEX_LATTICE_BITS) X(TRN_SPLAT_LAYERS) X(TRN_CRAGS_PICTURE) X(TRN_CRAGS_SLICE) \
    X(TRN_HUMMOCKS_SLICE) X(TRN_POOL_COUNT) X(TRN_FINE_PAGE_SHIFT) X(TRN_FINE_PAGE_SIDE) \
    X(TRN_FINE_PAGE_BORDER) X(TRN_FINE_HAS_HEIGHTS) X(TRN_FINE_HAS_SHADING) \
    X(TRN_FINE_SLOT_WIDTH) X(TRN_FINE_SLOT_HEIGHT) X(TRN_FINE_COLUMN_SHIFT) \
    X(TRN_FINE_STAND_INS) X(TRN_FINE_TILT_STEPS)
/* clang-format on */
#define DEFINE_AS_IN_C(name) "#define " #name " " TRN_QUOTE(name) "\n"

static const char shared_declarations[] = DEFINE_AS_IN_C(TRN_PAGE_HASH_PLACE_FACTOR)
    DEFINE_AS_IN_C(TRN_PAGE_HASH_KIND_FACTOR) DEFINE_AS_IN_C(TRN_LEDGE_REPEATS)
        DEFINE_AS_IN_C(TRN_FINEST_RELIEF) DEFINE_AS_IN_C(TRN_COARSENING_FROM)
            DEFINE_AS_IN_C(TRN_COARSENING_TO) TRN_BLOCK_GLSL("TrnView", TRN_VIEW_UNIFORMS);

const char trn_materials_block[] =
    TRN_NAMED_BLOCK_GLSL("TrnMaterials", TRN_MATERIAL_UNIFORMS, "trn_materials");

static void write_defines(uint32_t switches, char defines[TRN_DEFINES_BYTES])
{
#define SWITCH_ROW(name) {#name, (switches & (name)) != 0},
#define INTEGER_ROW(name) {#name, name},
    const struct {
        const char *name;
        int value;
    } rows[] = {TRN_SWITCH_NAMES(SWITCH_ROW) SHARED_INTEGERS(INTEGER_ROW)};
    size_t length = 0;
    for (size_t i = 0; i < TRN_COUNT(rows); i++)
        length += (size_t)snprintf(defines + length, TRN_DEFINES_BYTES - length, "#define %s %d\n",
                                   rows[i].name, rows[i].value);
}

static const char **append_pieces(const char **text, const char *const *pieces)
{
    for (int i = 0; i < TRN_MOST_PIECES && pieces[i]; i++)
        *text++ = pieces[i];
    return text;
}

static void append_shading(const char **text, const trn_shade_text *shade, const char *own_material)
{
    static const char *const light[] = {TRN_BLOCK_GLSL("TrnLight", TRN_LIGHT_UNIFORMS),
                                        trn_shader_haze_glsl, trn_shader_light_glsl, NULL};
    static const char *const material[] = {TRN_PLACEMENT_PIECES, trn_shader_pictures_glsl,
                                           trn_shader_material_glsl, NULL};
    if (shade->uses_light)
        text = append_pieces(text, light);
    if (shade->uses_material)
        text = append_pieces(text,
                             own_material ? (const char *const[]){own_material, NULL} : material);
    append_pieces(text,
                  (const char *const[]){shade->pieces[0], shade->pieces[1] ? shade->pieces[1] : "",
                                        "\n", NULL});
}

void trn_assemble_program(const trn_program_desc *desc, trn_program_source *source)
{
    terrain_pipeline_desc *pipeline = &source->pipeline;
    *pipeline = (terrain_pipeline_desc){
        .samplers = {"trn_heights", "trn_slopes", "trn_curvatures", "trn_pictures",
                     "trn_page_table", [TRN_SLOT_COLOURS] = "trn_colours", "trn_surfaces",
                     "trn_shadow_maps"},
        .blocks = {"TrnView", "TrnLight", "TrnMaterials",
                   desc->stages->block ? desc->stages->block : "TrnMesh"},
        .extensions = desc->shade ? desc->shade->extensions : NULL,
        .host_name = desc->shade ? desc->shade->name : NULL,
        .captures = desc->captures};
    memcpy(&pipeline->samplers[TRN_SLOT_DETAIL], desc->stages->samplers,
           sizeof desc->stages->samplers);
    write_defines(desc->switches, source->defines);
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        if (!desc->stages->pieces[stage][0])
            continue;
        const char **text = pipeline->texts[stage];
        *text++ = source->defines;
        *text++ = shared_declarations;
        text = append_pieces(text, desc->stages->pieces[stage]);
        if (stage == TERRAIN_STAGE_FRAGMENT && desc->shade &&
            !(desc->stages->material && desc->switches & TRN_NATURAL))
            append_shading(text, desc->shade, desc->stages->material);
    }
}
