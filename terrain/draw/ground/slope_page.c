#include "draw/ground/slope_page.h"

#include <math.h>

#include "draw/half_floats.h"
#include "material/curvature.h"

/* For each column or row: what turns differences into a slope and into a bend. */
typedef struct runs {
    float slope[TRN_IMAGE_SIDE], bend[TRN_IMAGE_SIDE];
} runs;

static void find_runs(int32_t samples, double spacing, int32_t level, int32_t tile, runs *found)
{
    const double step = 1 << level;
    for (int32_t i = 0; i < TRN_IMAGE_SIDE; i++) {
        const double at = (tile * TRN_TILE_CELLS + i) * step;
        const double before = at > 0 ? at - step : 0;
        const double run = (at + step < samples - 1 ? at + step : samples - 1) - before;
        found->slope[i] = run > 0 ? (float)(1 / (run * spacing)) : 0;
        found->bend[i] = run == 2 * step ? 2 * found->slope[i] : 0;
    }
}

static void mark_holes(const trn_height_tile *tile, int32_t first, int32_t end,
                       trn_slope_page *page)
{
    uint8_t any = 0;
    for (size_t i = 0; i < sizeof tile->holes; i++)
        any |= tile->holes[i];
    for (int32_t j = first; j < end && any; j++)
        for (int32_t i = 0; i < TRN_IMAGE_SIDE; i++)
            if (trn_is_hole(tile, trn_sample_index(i, j)))
                page->curvatures[j][i] = 0;
}

void trn_make_slope_rows(const trn_map *map, trn_tile_key key, const trn_height_tile *tile,
                         int32_t first, int32_t end, trn_slope_page *page)
{
    const trn_layer_info *layer = &map->layers[TRN_LAYER_HEIGHTS];
    runs x;
    runs z;
    find_runs(layer->width, map->spacing_x, key.level, key.x, &x);
    find_runs(layer->height, map->spacing_z, key.level, key.z, &z);
    for (int32_t j = first; j < end; j++) {
        const float *row = &tile->heights[trn_sample_index(0, j)];
        float slopes[2 * TRN_IMAGE_SIDE];
        int32_t bends[TRN_IMAGE_SIDE];
        for (int32_t i = 0; i < TRN_IMAGE_SIDE; i++) {
            const float north = row[i - TRN_TILE_SIDE];
            const float south = row[i + TRN_TILE_SIDE];
            slopes[2 * i] = (row[i + 1] - row[i - 1]) * x.slope[i];
            slopes[2 * i + 1] = (south - north) * z.slope[j];
            const float bend = ((row[i] - row[i - 1]) + (row[i] - row[i + 1])) * x.bend[i] +
                               ((row[i] - north) + (row[i] - south)) * z.bend[j];
            bends[i] = trn_curvature_code(bend);
        }
        for (int32_t i = 0; i < TRN_IMAGE_SIDE; i++)
            page->curvatures[j][i] = (uint8_t)bends[i];
        trn_to_halves(slopes, page->slopes[j], TRN_COUNT(slopes));
    }
    mark_holes(tile, first, end, page);
}
