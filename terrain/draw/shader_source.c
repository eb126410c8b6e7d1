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
    X(TRN_FINE_STAND_INS) X(TRN_FINE_TILT_STEPS) X(TERRAIN_TEXTURE_SLOTS) X(TRN_BLOCK_VIEW) \
    X(TRN_BLOCK_LIGHT) X(TRN_BLOCK_MATERIALS) X(TRN_BLOCK_GEOMETRY)
/* clang-format on */
#define DEFINE_AS_IN_C(name) "#define " #name " " TRN_QUOTE(name) "\n"

static const char shared_declarations[] =
    DEFINE_AS_IN_C(TRN_PAGE_HASH_PLACE_FACTOR) DEFINE_AS_IN_C(TRN_PAGE_HASH_KIND_FACTOR)
        DEFINE_AS_IN_C(TRN_LEDGE_REPEATS) DEFINE_AS_IN_C(TRN_FINEST_RELIEF)
            DEFINE_AS_IN_C(TRN_COARSENING_FROM) DEFINE_AS_IN_C(TRN_COARSENING_TO)
                TRN_IN_SLOT(TRN_BLOCK_VIEW) TRN_BLOCK_GLSL("TrnView", TRN_VIEW_UNIFORMS);

const char trn_light_block[] =
    TRN_IN_SLOT(TRN_BLOCK_LIGHT) TRN_BLOCK_GLSL("TrnLight", TRN_LIGHT_UNIFORMS);
const char trn_materials_block[] = TRN_IN_SLOT(TRN_BLOCK_MATERIALS)
    TRN_NAMED_BLOCK_GLSL("TrnMaterials", TRN_MATERIAL_UNIFORMS, "trn_materials");

#define SWITCH_NAME(name) #name,
static const char *const switch_names[] = {TRN_SWITCH_NAMES(SWITCH_NAME)};

static const terrain_sampler_slot shared_samplers[TERRAIN_TEXTURE_SLOTS] = {
    {"trn_heights", TERRAIN_SAMPLER_2D},
    {"trn_slopes", TERRAIN_SAMPLER_2D},     /* Rise over run along x and z. */
    {"trn_curvatures", TERRAIN_SAMPLER_2D}, /* 0 in a hole. */
    {"trn_pictures", TERRAIN_SAMPLER_2D},
    {"trn_page_table", TERRAIN_SAMPLER_UINT_2D}, /* The hash tables of lod/page_hash.h. */
    /* Colour and displacement. */
    [TRN_SLOT_COLOURS] = {"trn_colours", TERRAIN_SAMPLER_ARRAY},
    /* Normal, roughness and openness; or normal, height and tone. */
    {"trn_surfaces", TERRAIN_SAMPLER_ARRAY},
    {"trn_shadow_maps", TERRAIN_SAMPLER_SHADOW_ARRAY}};

/* TRN_OPENING_BYTES is far more than all of these lines need. */
#define APPEND_LINE(text, ...)                                                                     \
    (void)snprintf(strchr(text, 0), TRN_OPENING_BYTES - strlen(text), __VA_ARGS__)

static void write_forms(uint32_t switches, trn_program_source *source)
{
    source->forms[0] = '\0';
    for (int i = 0; i < TRN_FORM_COUNT; i++)
        APPEND_LINE(source->forms, "#define %s %u\n", switch_names[i], switches >> i & 1);
}

static void write_declarations(bool spirv, trn_program_source *source)
{
    static const char *const spacings[] = {"equal", "fractional_even", "fractional_odd"};
    static const char *const types[] = {"sampler2D", "sampler2DArray", "usampler2D",
                                        "usampler2DArray", "sampler2DArrayShadow"};
#define INTEGER_ROW(name) {#name, name},
    static const struct {
        const char *name;
        int value;
    } integers[] = {SHARED_INTEGERS(INTEGER_ROW)};
    const terrain_pipeline_desc *pipeline = &source->pipeline;
    char *text = source->declarations;
    *text = '\0';
    for (int i = TRN_FORM_COUNT; i < TRN_SWITCH_COUNT; i++)
        if (spirv)
            APPEND_LINE(text, "layout(constant_id = %d) const bool %s = false;\n", i,
                        switch_names[i]);
        else
            APPEND_LINE(text, "#define %s %s\n", switch_names[i],
                        pipeline->switches >> i & 1 ? "true" : "false");
    APPEND_LINE(text, "#define TRN_SPACING %s_spacing\n", spacings[spirv ? 0 : pipeline->spacing]);
    APPEND_LINE(text, "#define TRN_READ_SHADOW(tap) %s\n",
                pipeline->samplers[TRN_SLOT_SHADOWS].name ? "texture(trn_shadow_maps, tap)"
                                                          : "1.0");
    for (size_t i = 0; i < TRN_COUNT(integers); i++)
        APPEND_LINE(text, "#define %s %d\n", integers[i].name, integers[i].value);
    for (int slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++)
        if (pipeline->samplers[slot].name)
            APPEND_LINE(text, "TRN_SLOT(%d) uniform %s %s;\n", slot,
                        types[pipeline->samplers[slot].type], pipeline->samplers[slot].name);
}

static const char **append_pieces(const char **text, const char *const *pieces)
{
    for (int i = 0; i < TRN_MOST_PIECES && pieces[i]; i++)
        *text++ = pieces[i];
    return text;
}

static void append_shading(const char **text, const trn_shade_text *shade, const char *own_material)
{
    static const char *const light[] = {trn_light_block, trn_shader_haze_glsl,
                                        trn_shader_light_glsl, NULL};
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

/* Those that one stage of an assembled program tests for. */
static uint32_t switches_named_in(const char *const *texts)
{
    uint32_t named = 0;
    for (const char *const *text = texts + TRN_OPENING_TEXTS; *text; text++)
        for (int i = 0; i < TRN_SWITCH_COUNT; i++)
            named |= (uint32_t)(strstr(*text, switch_names[i]) != NULL) << i;
    return named;
}

/* FNV-1a of the text, and of those forms that it tests for, so that programs share their stages. */
static uint64_t module_key(const char *const *texts, uint32_t switches)
{
    const uint64_t prime = 0x100000001B3;
    const uint32_t forms = switches & switches_named_in(texts) & ((1U << TRN_FORM_COUNT) - 1);
    uint64_t key = (0xCBF29CE484222325 ^ forms) * prime;
    for (const char *const *text = texts + 1; *text; text++)
        for (const char *letter = *text; *letter; letter++)
            if (*letter != '\r')
                key = (key ^ (unsigned char)*letter) * prime;
    return key;
}

void trn_assemble_program(const trn_program_desc *desc, trn_program_source *source)
{
    const trn_geometry_stages *stages = desc->stages;
    terrain_pipeline_desc *pipeline = &source->pipeline;
    *pipeline = (terrain_pipeline_desc){
        .extensions = desc->shade ? desc->shade->extensions : NULL,
        .host_name = desc->shade ? desc->shade->name : NULL,
        .switches = desc->switches,
        .spacing = desc->switches & TRN_FRACTIONAL_EVEN  ? TERRAIN_SPACING_FRACTIONAL_EVEN
                   : desc->switches & TRN_FRACTIONAL_ODD ? TERRAIN_SPACING_FRACTIONAL_ODD
                                                         : TERRAIN_SPACING_EQUAL,
        .shading = desc->shade ? desc->shade->code : 0,
        .blocks = {"TrnView", stages->block, "TrnMaterials", "TrnLight"},
        .vertices = stages->vertices,
        .instances = stages->instances,
        .patch_points = stages->patch_points,
        .captures = (desc->switches & TRN_CAPTURED) != 0};
    memcpy(pipeline->samplers, shared_samplers, sizeof shared_samplers);
    memcpy(&pipeline->samplers[TRN_SLOT_DETAIL], stages->samplers, sizeof stages->samplers);
    /* OpenGL drivers object to a shadow sampler with no texture, even in code that cannot run. */
    if (!desc->spirv && !(desc->switches & TRN_SHADOWS))
        pipeline->samplers[TRN_SLOT_SHADOWS].name = NULL;
    write_forms(desc->switches, source);
    write_declarations(desc->spirv, source);
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        if (!stages->pieces[stage][0])
            continue;
        const char **text = pipeline->texts[stage];
        *text++ = source->forms;
        *text++ = trn_shader_dialect_glsl;
        *text++ = source->declarations;
        *text++ = shared_declarations;
        text = append_pieces(text, stages->pieces[stage]);
        if (stage == TERRAIN_STAGE_FRAGMENT && desc->shade &&
            !(stages->material && desc->switches & TRN_NATURAL))
            append_shading(text, desc->shade, stages->material);
        if (desc->spirv)
            pipeline->modules[stage] = module_key(pipeline->texts[stage], desc->switches);
    }
}

terrain_handle trn_make_pipeline(terrain_device *device, trn_program_desc desc,
                                 terrain_error *error)
{
    trn_program_source source;
    desc.spirv = device->takes_spirv;
    trn_assemble_program(&desc, &source);
    return device->call->make_pipeline(device, &source.pipeline, error);
}
