#include "material/land_survey.h"

#include <stdlib.h>

enum {
    TOP_SIDE = 2 * TRN_BLOCK_CELLS + 1
};

static int compare_heights(const void *first, const void *second)
{
    const float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

trn_land_survey trn_survey_land(const trn_map *map, const trn_height_tile *tile)
{
    const trn_layer_info *grid = &map->layers[TRN_LAYER_HEIGHTS];
    trn_land_survey land = {.low = map->min_height,
                            .high = map->max_height,
                            .extent = {(float)((grid->width - 1) * map->spacing_x),
                                       (float)((grid->height - 1) * map->spacing_z)},
                            .cell = (float)sqrt(map->spacing_x * map->spacing_z)};

    const double *placement = map->layers[TRN_LAYER_COLOUR].placement;
    land.imagery_texel =
        land.cell * (float)sqrt(fabs(placement[1] * placement[5] - placement[2] * placement[4]));

    const int32_t top = grid->levels - 1, step = 1 << top;
    float heights[TOP_SIDE * TOP_SIDE];
    size_t count = 0;
    for (int32_t j = 0; (j - 1) * step < grid->height - 1; ++j)
        for (int32_t i = 0; (i - 1) * step < grid->width - 1; ++i)
            heights[count++] = tile->heights[trn_sample_index(i, j)];

    qsort(heights, count, sizeof *heights, compare_heights);
    for (size_t i = 0; i < 3 && count > 0 && land.high > land.low; ++i)
        land.quartiles[i] = (heights[(i + 1) * count / 4] - land.low) / (land.high - land.low);
    return land;
}

trn_land_survey trn_land_as_drawn(trn_land_survey stored, const trn_surface_values *surface)
{
    const float from = (float)((stored.low - surface->height_bias) * surface->height_scale);
    const float to = (float)((stored.high - surface->height_bias) * surface->height_scale);
    trn_land_survey drawn = stored;
    drawn.low = fminf(from, to);
    drawn.high = fmaxf(fmaxf(from, to), drawn.low + 0.001f + 1e-6f * fabsf(drawn.low));
    for (size_t i = 0; i < 3 && to < from; ++i)
        drawn.quartiles[i] = 1 - stored.quartiles[2 - i];
    return drawn;
}
