/* What a view must know of a world besides its tiles. */
#ifndef TRN_WORLD_WORLD_STATE_H
#define TRN_WORLD_WORLD_STATE_H

#include "material/land_survey.h"
#include "material/material_uniforms.h"
#include "scatter/plant_kinds.h"
#include "settings/values.h"

/* The surface, in metres, is y = (smooth + detail - height_bias) * height_scale, where
 *   smooth is bilinear, or Catmull-Rom along x and then along z, through level 0;
 *   detail = detail_height * gain * D(x / detail_size, z / detail_size);
 *   D is bilinear and tiling in `values`, with texel centres at (i + 0.5) / side;
 *   gain = 0.25 + 0.75 * min(|slope|, 1), and slope is bilinear in level 0's central differences,
 *   which are one-sided at the map's rim.
 * The built-in picture is made when detail_height first leaves 0; until then it is flat. */
typedef struct trn_detail {
    const float *values; /* Less their mean. */
    int32_t side;
    float low, high;
    uint64_t revision; /* Never 0; changes with the picture. */
} trn_detail;

typedef struct trn_world_state {
    trn_values values;
    uint64_t values_revision; /* Never 0; changes with the values. */
    trn_detail detail;
    /* These change with the values, whose revision also counts pictures given from memory. */
    trn_land_survey land; /* As it is drawn. */
    trn_material_uniforms materials;
    float relief_range;
    trn_plant_kinds plants;
    uint64_t picture_revisions[TRN_PICTURE_COUNT]; /* 0 for a layer that is not in use. */
    uint64_t shape_revision;                       /* Changes when settings move the surface. */
    uint64_t edit_revision;                        /* Changes with each edit. */
} trn_world_state;

#endif
