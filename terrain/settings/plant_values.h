/* The [plants] and [plantN] settings as plain values. The table gives their meaning. `auto` is NaN
 * in a double. */
#ifndef TRN_SETTINGS_PLANT_VALUES_H
#define TRN_SETTINGS_PLANT_VALUES_H

#include <terrain/scatter.h>

#include "settings/section.h"

typedef struct trn_plants_values {
    bool grow, over_imagery;
    int32_t seed;
    double abundance;
    double sea_level; /* NaN for none. */
    double wind, wind_from, detail;
    int32_t memory_mb;
} trn_plants_values;

typedef enum trn_woods_habit {
    TRN_WOODS_AUTO,
    TRN_WOODS_ANYWHERE,
    TRN_WOODS_INSIDE,
    TRN_WOODS_EDGE,
    TRN_WOODS_OUTSIDE
} trn_woods_habit;

/* The words of plantN.layers. Those from the third on are the materials, as trn_material has them.
 */
enum {
    TRN_LAYERS_AUTO,
    TRN_LAYERS_ALL
};

typedef struct trn_kind_values {
    terrain_plant_form form;
    char model[TRN_PATH_BYTES], density_picture[TRN_PATH_BYTES]; /* Empty for none. */
    double density;
    trn_set layers;
    double slope[2], altitude[2];
    trn_woods_habit woods;
    double clumping, spacing, size[2], lean;
    int32_t seed;
} trn_kind_values;

#endif
