/* The lie of a map's land, to which the look fits its `auto` settings. */
#ifndef TRN_RENDER_LOOK_RELIEF_H
#define TRN_RENDER_LOOK_RELIEF_H

#include "world/for_renderers.h"

/* Lengths and heights are metres. */
typedef struct trn_relief {
    float low, high;
    float quartiles[3]; /* Of the heights, as shares of the way from `low` to `high`. */
    float extent[2];    /* Along x and z. */
    float cell, imagery_texel;
} trn_relief;

/* Of the stored heights. Reads only the coarsest tile, so it never waits. Call it frozen. */
trn_relief trn_relief_survey(terrain_world *world);
/* The same land as it is drawn. `high` is always above `low`. */
trn_relief trn_relief_as_drawn(trn_relief stored, const trn_surface_values *surface);

#endif
