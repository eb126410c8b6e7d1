/* The built-in look, as the rest of the renderer sees it. */
#ifndef TRN_DRAW_LOOK_BUILT_IN_LOOK_H
#define TRN_DRAW_LOOK_BUILT_IN_LOOK_H

#include "draw/look/look_variant.h"

typedef struct trn_look trn_look;

/* The renderer has its world, host and context by now, but no settings. */
trn_look *trn_look_create(terrain_renderer *renderer, terrain_error *error);
/* `look` may be NULL. */
void trn_look_destroy(trn_look *look);

/* The renderer's values have changed. Called thawed. */
void trn_look_configure(trn_look *look);
/* Before each pass that uses the look, while the host's state is still in place. */
bool trn_look_prepare(trn_look *look, terrain_error *error);

/* Names the text that the look needs now, for trn_look_text. */
uint32_t trn_look_variant(const trn_look *look);

/* Pixels that span more metres than this show no layer's texture; 0 in a style with none. */
float trn_look_widest_textured_pixel(const trn_look *look);

/* Within a pass whose eye is at `eye`, in the map's space. */
bool trn_look_bind(trn_look *look, const double eye[3], trn_bindings *bindings,
                   terrain_error *error);

#endif
