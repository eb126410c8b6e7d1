/* One touch of a brush. */
#ifndef TRN_EDIT_BRUSH_DAB_H
#define TRN_EDIT_BRUSH_DAB_H

#include <terrain/brush.h>

#include "edit/editor.h"

typedef struct trn_dab {
    trn_staged_edit *edit;
    const trn_fine_lattice *lattice;
    terrain_brush brush;
    double x, z;
    double cosine, sine; /* Of the brush's angle, over its radius. */
    double per_falloff;
    trn_fine_rect points; /* Round those that it can change. */
} trn_dab;

/* Checks the brush, and stages what it does. */
bool trn_edit_dab(trn_staged_edit *edit, const terrain_brush *brush, double x, double z);

/* The effect, strength included, at `count` points of a row that are 1 << shift apart. */
void trn_dab_effects(const trn_dab *dab, int32_t x, int32_t z, int32_t shift, int32_t count,
                     double *effects);

/* Changes `count` points of a row from (x, z), given the effects there. `words` is for the channel,
 * and `weights` is set only for TRN_CHANNEL_LAYERS. */
typedef struct trn_dab_row {
    int32_t x, z, count;
    const double *effects;
    uint32_t *words, *weights;
} trn_dab_row;
typedef void (*trn_dab_fn)(const trn_dab *dab, const void *user, const trn_dab_row *row);

/* Runs `change` over the dab's pages: all of them, or only those that have been edited. */
bool trn_dab_pages(const trn_dab *dab, trn_channel channel, bool only_edited, trn_dab_fn change,
                   const void *user);

/* The four brushes that change heights. */
bool trn_dab_heights(const trn_dab *dab);

#endif
