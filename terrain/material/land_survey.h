/* The lie of a map's land, to which the look fits its `auto` settings. */
#ifndef TRN_MATERIAL_LAND_SURVEY_H
#define TRN_MATERIAL_LAND_SURVEY_H

#include "settings/values.h"
#include "tiles/store.h"

/* Lengths and heights are metres. */
typedef struct trn_land_survey {
    float low, high;
    float quartiles[3]; /* Of the heights, as shares of the way from `low` to `high`. */
    float extent[2];    /* Along x and z. */
    float cell, imagery_texel;
} trn_land_survey;

/* Of the stored heights, from the coarsest tile. */
trn_land_survey trn_survey_land(const trn_map *map, const trn_height_tile *tile);
/* The same land as it is drawn. `high` is always above `low`. */
trn_land_survey trn_land_as_drawn(trn_land_survey stored, const trn_surface_values *surface);

#endif
