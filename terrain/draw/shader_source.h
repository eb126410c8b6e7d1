/* Puts a program together from the embedded shaders. */
#ifndef TRN_DRAW_SHADER_SOURCE_H
#define TRN_DRAW_SHADER_SOURCE_H

#include "draw/device_calls.h"

/* Each switch has the same name in the shaders. The first few are forms, which change a stage's
 * inputs or outputs: they are 0 or 1, for #if, and each mix of them is a SPIR-V module. The rest
 * are true or false, for a plain `if`, which lets them be specialisation constants. */
/* clang-format off */
#define TRN_SWITCH_NAMES(X) \
    X(TRN_SHADED) X(TRN_DEBUG) X(TRN_CAPTURED) X(TRN_MESH) X(TRN_RELIEF) X(TRN_NATURAL) \
    X(TRN_FAR_CACHE) \
    X(TRN_Z_UP) X(TRN_HOLES) X(TRN_DISTANT) X(TRN_CUBIC) X(TRN_DETAIL) X(TRN_PIXEL_NORMALS) \
    X(TRN_STITCHES) X(TRN_FRACTIONAL_EVEN) X(TRN_FRACTIONAL_ODD) X(TRN_SKINNED) X(TRN_DISPLACED) \
    X(TRN_CACHED) X(TRN_HILLSHADE) X(TRN_HEIGHT_TINT) X(TRN_HIGH_QUALITY) X(TRN_SHADOWS) \
    X(TRN_IMAGERY) X(TRN_EDITED)
/* clang-format on */

#define TRN_SWITCH_INDEX(name) name##_INDEX,
#define TRN_SWITCH_BIT(name) name = 1 << name##_INDEX,
enum {
    TRN_SWITCH_NAMES(TRN_SWITCH_INDEX) TRN_SWITCH_COUNT,
    TRN_FORM_COUNT = TRN_Z_UP_INDEX
};
enum {
    TRN_SWITCH_NAMES(TRN_SWITCH_BIT)
};

/* Texture slots. The atlas has those before these, and each kind of geometry names the first three.
 */
enum {
    TRN_SLOT_DETAIL = 5,
    TRN_SLOT_NEAR_CACHE,
    TRN_SLOT_FAR_CACHE,
    TRN_SLOT_COLOURS,
    TRN_SLOT_SURFACES,
    TRN_SLOT_SHADOWS
};

enum {
    TRN_BLOCK_VIEW,
    TRN_BLOCK_GEOMETRY,
    TRN_BLOCK_MATERIALS,
    TRN_BLOCK_LIGHT
};
/* Goes before a block's GLSL. */
#define TRN_IN_SLOT(block) "TRN_SLOT(TERRAIN_TEXTURE_SLOTS + " #block ") "

/* The slices of the layers' arrays start with these two. */
enum {
    TRN_CRAGS_SLICE,
    TRN_HUMMOCKS_SLICE
};

enum {
    TRN_MOST_PIECES = 24,
    TRN_OPENING_BYTES = 4096,
    TRN_OPENING_TEXTS = 3 /* Those of each stage that declare the switches. */
};

/* The texts of one kind of geometry, by stage. Each list ends at its first NULL. */
typedef struct trn_geometry_stages {
    const char *pieces[TERRAIN_STAGE_COUNT][TRN_MOST_PIECES];
    const terrain_vertex_layout *vertices, *instances;
    int32_t patch_points;
    terrain_sampler_slot samplers[TRN_SLOT_COLOURS - TRN_SLOT_DETAIL];
    const char *block; /* The uniform block in TRN_BLOCK_GEOMETRY, if it has one. */
    /* Optional: its own terrain_material. Its stages then hold the natural look too. */
    const char *material;
} trn_geometry_stages;

/* Text that defines terrain_shade. It follows the geometry's fragment stage. */
typedef struct trn_shade_text {
    const char *name;               /* The host's, for its line numbers; NULL for our own. */
    const char *extensions;         /* Optional directives, which must come before any code. */
    bool uses_light, uses_material; /* Whose functions then come before it. */
    terrain_handle code;            /* The host's, if it was compiled ahead. */
    const char *pieces[2];
} trn_shade_text;

typedef struct trn_program_desc {
    const trn_geometry_stages *stages;
    uint32_t switches;
    const trn_shade_text *shade; /* NULL without TRN_SHADED. */
    bool spirv;
} trn_program_desc;

/* `pipeline` points into the texts, so this must stay in place. */
typedef struct trn_program_source {
    char forms[TRN_OPENING_BYTES], declarations[TRN_OPENING_BYTES];
    terrain_pipeline_desc pipeline;
} trn_program_source;

/* For a geometry's own list of pieces. */
extern const char trn_light_block[], trn_materials_block[];
/* All that placing the layers needs. */
#define TRN_PLACEMENT_PIECES                                                                       \
    trn_materials_block, trn_shader_as_glsl_glsl, trn_shader_noise_glsl,                           \
        trn_shader_placement_glsl, trn_shader_cover_glsl, trn_shader_cache_glsl

void trn_assemble_program(const trn_program_desc *desc, trn_program_source *source);
/* In the language that the device takes; 0 on failure. */
terrain_handle trn_make_pipeline(terrain_device *device, trn_program_desc desc,
                                 terrain_error *error);

#endif
