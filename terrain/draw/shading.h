/* A way to shade, and the programs made from it so far. Each is compiled when first drawn with. */
#ifndef TRN_DRAW_SHADING_H
#define TRN_DRAW_SHADING_H

#include "draw/shader_source.h"

typedef enum trn_shading_kind {
    TRN_SHADING_DEPTH,
    TRN_SHADING_CAPTURE,
    TRN_SHADING_WIRE,
    TRN_SHADING_DEBUG,
    TRN_SHADING_LOOK,
    TRN_SHADING_HOST,
    TRN_OWN_SHADINGS = TRN_SHADING_HOST
} trn_shading_kind;

typedef struct trn_program {
    const trn_geometry_stages *stages;
    uint32_t switches;
    terrain_handle pipeline;
} trn_program;

enum {
    TRN_KEPT_PROGRAMS = 32
};

struct terrain_shading {
    terrain_renderer *renderer;
    terrain_shading *next;
    trn_shading_kind kind;
    char *name, *glsl;   /* The host's. */
    terrain_handle code; /* The device's compiled form of that, if it takes SPIR-V. */
    bool sees_through;   /* It may discard or move fragments, so its ground hides nothing. */
    bool calls_light, calls_material; /* Its text names those built-in functions. */
    trn_program programs[TRN_KEPT_PROGRAMS];
    int32_t oldest;
};

/* The forms that a kind of shading turns on, whatever the settings. */
uint32_t trn_forms_of_shading(trn_shading_kind kind);
/* The text of one of our own shadings, or what goes before the host's in a SPIR-V module. */
trn_shade_text trn_shade_text_for(trn_shading_kind kind, bool natural);
/* Finds or compiles the program; 0 on failure. The shading adds what concerns it to
 * the switches itself. */
terrain_handle trn_shading_pipeline(terrain_shading *shading, const trn_geometry_stages *stages,
                                    uint32_t switches, terrain_error *error);
bool trn_shading_uses_light(const terrain_shading *shading);
bool trn_shading_uses_material(const terrain_shading *shading);
void trn_shading_forget_programs(terrain_shading *shading);

#endif
