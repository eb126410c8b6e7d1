/* The built-in materials and light, which the views of a renderer share. */
#ifndef TRN_DRAW_LOOK_BUILT_IN_LOOK_H
#define TRN_DRAW_LOOK_BUILT_IN_LOOK_H

#include "draw/look/layer_textures.h"
#include "draw/look/shadow_cascades.h"

typedef struct trn_look {
    terrain_device *device;
    terrain_world *world;
    bool restore_state;

    /* From the world's state. */
    trn_style_values values;
    trn_material_uniforms rules;
    uint64_t picture_revisions[TRN_PICTURE_COUNT];
    terrain_light light;

    float canopy[3]; /* The colour of woods from afar, or all 0 for the climate's own. */
    trn_cascades cascades;
    trn_light_uniforms light_uniforms;
    trn_layer_textures textures;
    bool textures_tried;      /* Since what they are made from last changed. */
    terrain_error unreported; /* Why that try failed, until a pass or the host has been told. */
    trn_material_uniforms materials; /* The rules, with the textures' colours and slices. */
    bool materials_sent;
    uint64_t revision;       /* Changes with anything that the material caches are made from. */
    uint64_t rules_revision; /* Changes only with the layers' rules and pictures. */
    terrain_buffer light_block, materials_block;
    terrain_handle fill_pipelines[2]; /* Of the near and the far cache, for `fill_switches`. */
    uint32_t fill_switches;
} trn_look;

void trn_look_init(trn_look *look, terrain_device *device, terrain_world *world,
                   bool restore_state);
void trn_look_free(trn_look *look);

/* The world's values have changed. Call it frozen. */
void trn_look_configure(trn_look *look, const trn_world_state *state);
void trn_look_set_canopy(trn_look *look, const float colour[3]);
/* Makes the layers' textures, unless that has been tried. It fails only if there are none to draw
 * with. Call it thawed, outside any pass. */
bool trn_look_prepare(trn_look *look, terrain_error *error);
/* False, once, if the last try left some texture out of date. */
bool trn_look_report(trn_look *look, terrain_error *error);

bool trn_look_is_high_quality(const trn_look *look);
/* Those that concern a shading which uses the light, the material, or both. */
uint32_t trn_look_switches(const trn_look *look, bool uses_light, bool uses_material);

/* Within a pass. `eye` is in the map's space. */
bool trn_look_bind_light(trn_look *look, const double eye[3], terrain_bindings *bindings,
                         terrain_error *error);
bool trn_look_bind_materials(trn_look *look, terrain_bindings *bindings, terrain_error *error);

#endif
