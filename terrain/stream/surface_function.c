#include "stream/surface_function.h"

#include <math.h>

/* A value and its derivatives along a cell's two axes. */
typedef struct sloped_value {
    double value, du, dv;
} sloped_value;

static sloped_value bilinear(double a, double b, double c, double d, double u, double v)
{
    const double north = trn_mix(a, b, u), south = trn_mix(c, d, u);
    return (sloped_value){trn_mix(north, south, v), trn_mix(b - a, d - c, v), south - north};
}

static sloped_value bilinear_cell(const float *corner, double u, double v)
{
    return bilinear(corner[0], corner[1], corner[TRN_TILE_SIDE], corner[TRN_TILE_SIDE + 1], u, v);
}

/* Catmull-Rom weights of the three outer taps, for heights taken relative to the second. */
typedef struct spline_taps {
    double before, after, beyond;
} spline_taps;

static spline_taps spline_weights(double t)
{
    const double s = 1 - t;
    return (spline_taps){-0.5 * t * s * s, t * (0.5 + t * (2 - 1.5 * t)), -0.5 * t * t * s};
}

static spline_taps spline_rates(double t)
{
    return (spline_taps){t * (2 - 1.5 * t) - 0.5, 0.5 + t * (4 - 4.5 * t), t * (1.5 * t - 1)};
}

static inline double weigh(spline_taps w, const double taps[4])
{
    return w.before * (taps[0] - taps[1]) + w.after * (taps[2] - taps[1]) +
           w.beyond * (taps[3] - taps[1]);
}

static sloped_value cubic_cell(const float *corner, double u, double v, bool with_rates)
{
    const spline_taps along_x = spline_weights(u), along_z = spline_weights(v);
    double taps[4][4], rows[4];
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++)
            taps[j][i] = corner[(j - 1) * TRN_TILE_SIDE + i - 1];
        rows[j] = taps[j][1] + weigh(along_x, taps[j]);
    }
    sloped_value smooth = {rows[1] + weigh(along_z, rows), 0, 0};
    if (with_rates) {
        double rates[4];
        for (int j = 0; j < 4; j++)
            rates[j] = weigh(spline_rates(u), taps[j]);
        smooth.du = rates[1] + weigh(along_z, rates);
        smooth.dv = weigh(spline_rates(v), rows);
    }
    return smooth;
}

/* One over the metres that a central difference spans. The clamped lattice makes it one-sided. */
static double per_span(int32_t at, int32_t samples, double spacing)
{
    const int32_t steps = trn_least(at + 1, samples - 1) - trn_most(at - 1, 0);
    return steps > 0 ? 1 / (steps * spacing) : 0;
}

void trn_corner_slopes(const trn_surface *surface, const float *corner, int32_t column, int32_t row,
                       trn_slope slopes[4])
{
    double across[2], down[2];
    for (int32_t k = 0; k < 2; k++) {
        across[k] = per_span(column + k, surface->width, surface->spacing_x);
        down[k] = per_span(row + k, surface->height, surface->spacing_z);
    }
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            const float *at = corner + j * TRN_TILE_SIDE + i;
            slopes[2 * j + i] =
                (trn_slope){((double)at[1] - at[-1]) * across[i],
                            ((double)at[TRN_TILE_SIDE] - at[-TRN_TILE_SIDE]) * down[j]};
        }
}

static sloped_value detail_gain(const trn_surface *surface, const float *corner,
                                trn_cell_point place)
{
    trn_slope at[4];
    trn_corner_slopes(surface, corner, place.column, place.row, at);
    const sloped_value x = bilinear(at[0].x, at[1].x, at[2].x, at[3].x, place.u, place.v);
    const sloped_value z = bilinear(at[0].z, at[1].z, at[2].z, at[3].z, place.u, place.v);
    const double steepness = sqrt(x.value * x.value + z.value * z.value);
    if (steepness >= 1 || steepness == 0)
        return (sloped_value){steepness == 0 ? TRN_LEAST_GAIN : 1, 0, 0};
    const double rate = (1 - TRN_LEAST_GAIN) / steepness;
    return (sloped_value){trn_mix(TRN_LEAST_GAIN, 1, steepness),
                          rate * (x.value * x.du + z.value * z.du),
                          rate * (x.value * x.dv + z.value * z.dv)};
}

/* Splits a texel coordinate, which is at least -1, into the texel before it and the remainder. */
static int32_t split_texel(double texel, int32_t side, double *fraction)
{
    const int64_t after = (int64_t)trn_min(texel + 1, 0x1p62);
    *fraction = trn_min(texel + 1 - (double)after, 1);
    return (int32_t)((after - 1) & (side - 1));
}

static sloped_value detail_picture(const trn_surface *surface, trn_cell_point place)
{
    const int32_t side = surface->detail.side;
    const double per_column = surface->spacing_x * surface->texels_per_metre;
    const double per_row = surface->spacing_z * surface->texels_per_metre;
    double s, t;
    const int32_t i = split_texel((place.column + place.u) * per_column - 0.5, side, &s);
    const int32_t j = split_texel((place.row + place.v) * per_row - 0.5, side, &t);
    const int32_t east = (i + 1) & (side - 1);
    const float *north = surface->detail.values + j * side;
    const float *south = surface->detail.values + ((j + 1) & (side - 1)) * side;
    const sloped_value texel = bilinear(north[i], north[east], south[i], south[east], s, t);
    return (sloped_value){texel.value, texel.du * per_column, texel.dv * per_row};
}

double trn_surface_in_cell(const trn_surface *surface, const float *corner, int32_t column,
                           int32_t row, double u, double v, trn_slope *slope)
{
    const trn_cell_point place = {column, row, u, v};
    sloped_value ground = surface->cubic ? cubic_cell(corner, place.u, place.v, slope != NULL)
                                         : bilinear_cell(corner, place.u, place.v);
    if (surface->detail_height != 0) {
        const sloped_value gain = detail_gain(surface, corner, place);
        const sloped_value picture = detail_picture(surface, place);
        const double height = surface->detail_height;
        ground.value += height * gain.value * picture.value;
        ground.du += height * (gain.du * picture.value + gain.value * picture.du);
        ground.dv += height * (gain.dv * picture.value + gain.value * picture.dv);
    }
    if (slope)
        *slope = (trn_slope){ground.du * surface->scale / surface->spacing_x,
                             ground.dv * surface->scale / surface->spacing_z};
    return trn_scaled(surface, ground.value);
}

double trn_surface_estimate(const trn_surface *surface, const trn_height_tile *tile, int32_t level,
                            trn_cell_point place, trn_slope *slope)
{
    const int32_t column = place.column >> level, row = place.row >> level;
    const double across = trn_cell_span(surface->width, level, column);
    const double down = trn_cell_span(surface->height, level, row);
    const sloped_value ground = bilinear_cell(&tile->heights[trn_corner_index(column, row)],
                                              (place.column - (column << level) + place.u) / across,
                                              (place.row - (row << level) + place.v) / down);
    if (slope)
        *slope = (trn_slope){ground.du * surface->scale / (across * surface->spacing_x),
                             ground.dv * surface->scale / (down * surface->spacing_z)};
    return trn_scaled(surface, ground.value);
}

void trn_normal_of(trn_slope slope, float normal[3])
{
    const double up = 1 / sqrt(slope.x * slope.x + slope.z * slope.z + 1);
    normal[0] = (float)((0 - slope.x) * up);
    normal[1] = (float)up;
    normal[2] = (float)((0 - slope.z) * up);
}
