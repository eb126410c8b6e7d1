#include "draw/mesh/mesh_heights.h"

#include <math.h>

#include "draw/mesh/mesh_check.h"

/* Slopes are kept as half floats. */
static const float steepest = 60000;

bool trn_mesh_heights_make(trn_float_picture *heights, const terrain_mesh_desc *desc,
                           const trn_host *host, terrain_error *error)
{
    *heights = (trn_float_picture){0};
    if (!desc->heights)
        return true;
    *heights = (trn_float_picture){NULL, desc->height_columns, desc->height_rows, 1};
    heights->values = TRN_RESERVE(host, float, trn_float_picture_values(heights), error);
    if (!heights->values)
        return false;
    for (size_t i = 0; i < trn_float_picture_values(heights); i++) {
        heights->values[i] = (desc->heights[i] - desc->height_bias) * desc->height_scale;
        if (fabsf(heights->values[i]) > TRN_MESH_LARGEST)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The mesh's height %zu is beyond %.0e once it is scaled.", i,
                            TRN_MESH_LARGEST);
    }
    for (int32_t level = 0; level < desc->height_level; level++)
        trn_float_picture_halve(heights);
    return true;
}

float trn_mesh_height_at(const trn_float_picture *heights, float u, float v)
{
    if (!heights->values)
        return 0;
    const float x = (u - floorf(u)) * (float)heights->columns + 0.5F;
    const float y = (v - floorf(v)) * (float)heights->rows + 0.5F;
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)y;
    const float s = x - (float)column;
    const float t = y - (float)row;
    return (1 - t) * ((1 - s) * trn_float_picture_at(heights, column - 1, row - 1, 0) +
                      s * trn_float_picture_at(heights, column, row - 1, 0)) +
           t * ((1 - s) * trn_float_picture_at(heights, column - 1, row, 0) +
                s * trn_float_picture_at(heights, column, row, 0));
}

static float slope_of(float before, float after, int32_t side)
{
    return fminf(fmaxf((after - before) * (float)side / 2, -steepest), steepest);
}

bool trn_mesh_slopes_make(trn_float_picture *slopes, const trn_float_picture *heights,
                          const trn_host *host, terrain_error *error)
{
    *slopes = (trn_float_picture){NULL, heights->columns, heights->rows, 2};
    float *next = slopes->values =
        TRN_RESERVE(host, float, trn_float_picture_values(slopes), error);
    for (int32_t j = 0; next && j < heights->rows; j++) {
        for (int32_t i = 0; i < heights->columns; i++) {
            *next++ = slope_of(trn_float_picture_at(heights, i - 1, j, 0),
                               trn_float_picture_at(heights, i + 1, j, 0), heights->columns);
            *next++ = slope_of(trn_float_picture_at(heights, i, j - 1, 0),
                               trn_float_picture_at(heights, i, j + 1, 0), heights->rows);
        }
    }
    return next != NULL;
}
