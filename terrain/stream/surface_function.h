/* The surface function, as docs/queries.md defines it, over one cell of level 0. */
#ifndef TRN_STREAM_SURFACE_FUNCTION_H
#define TRN_STREAM_SURFACE_FUNCTION_H

#include "stream/detail_picture.h"
#include "stream/level_lattice.h"

enum {
    /* A sample shapes the surface up to this many cells away. */
    TRN_SAMPLE_REACH = 2
};

#define TRN_LEAST_GAIN 0.25

typedef struct trn_surface {
    int32_t width, height;
    int32_t last_column, last_row; /* Of the cells. */
    double spacing_x, spacing_z, extent_x, extent_z;
    double scale, bias;
    bool cubic;
    bool plain; /* Bilinear, with no detail. */
    double detail_height, texels_per_metre;
    trn_detail_picture detail;
} trn_surface;

/* A cell, and a place in it from 0 to 1. */
typedef struct trn_cell_point {
    int32_t column, row;
    double u, v;
} trn_cell_point;

/* Metres of rise a metre. */
typedef struct trn_slope {
    double x, z;
} trn_slope;

/* False off the map, and for NaN. */
static inline bool trn_on_map(const trn_surface *surface, double x, double z)
{
    return x >= 0 && x <= surface->extent_x && z >= 0 && z <= surface->extent_z;
}

/* For a column and row that are on the map, or off it by no more than rounding. */
static inline trn_cell_point trn_cell_point_of(const trn_surface *surface, double column,
                                               double row)
{
    const int32_t i = trn_least((int32_t)column, surface->last_column);
    const int32_t j = trn_least((int32_t)row, surface->last_row);
    return (trn_cell_point){i, j, column - i, row - j};
}

static inline trn_cell_point trn_locate(const trn_surface *surface, double x, double z)
{
    return trn_cell_point_of(surface, x / surface->spacing_x, z / surface->spacing_z);
}

static inline trn_tile_key trn_tile_of(trn_cell_point place, int32_t level)
{
    return trn_height_key(level, place.column >> (level + TRN_TILE_SHIFT),
                          place.row >> (level + TRN_TILE_SHIFT));
}

static inline const float *trn_corner_of(const trn_height_tile *tile, trn_cell_point place)
{
    return &tile->heights[trn_corner_index(place.column, place.row)];
}

static inline bool trn_in_hole(const trn_height_tile *tile, trn_cell_point place)
{
    return trn_is_hole(tile, trn_corner_index(place.column, place.row) + (place.u >= 0.5) +
                                 (place.v >= 0.5) * TRN_TILE_SIDE);
}

static inline double trn_mix(double a, double b, double t)
{
    return a + (b - a) * t;
}

static inline double trn_bilinear(const float *corner, double u, double v)
{
    return trn_mix(trn_mix(corner[0], corner[1], u),
                   trn_mix(corner[TRN_TILE_SIDE], corner[TRN_TILE_SIDE + 1], u), v);
}

static inline double trn_scaled(const trn_surface *surface, double height)
{
    return (height - surface->bias) * surface->scale;
}

/* The place comes in pieces: a struct of its size would be passed through memory, and the stall
 * on reading it back costs as much as the rest of a query. */
double trn_surface_in_cell(const trn_surface *surface, const float *corner, int32_t column,
                           int32_t row, double u, double v, trn_slope *slope);

/* The surface's y. `corner` is the cell's north-west sample in its tile; `slope` is optional. */
static inline double trn_surface_at(const trn_surface *surface, const float *corner,
                                    trn_cell_point place, trn_slope *slope)
{
    if (surface->plain && !slope)
        return trn_scaled(surface, trn_bilinear(corner, place.u, place.v));
    return trn_surface_in_cell(surface, corner, place.column, place.row, place.u, place.v, slope);
}

/* The same from a tile of any level, bilinear and with no detail. */
double trn_surface_estimate(const trn_surface *surface, const trn_height_tile *tile, int32_t level,
                            trn_cell_point place, trn_slope *slope);

/* The slopes that set the detail's gain, at a cell's corners: north-west, north-east, south-west
 * and south-east. */
void trn_corner_slopes(const trn_surface *surface, const float *corner, int32_t column, int32_t row,
                       trn_slope slopes[4]);

void trn_normal_of(trn_slope slope, float normal[3]);

#endif
