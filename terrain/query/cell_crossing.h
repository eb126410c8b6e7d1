/* Where a ray first crosses the surface within one cell. */
#ifndef TRN_QUERY_CELL_CROSSING_H
#define TRN_QUERY_CELL_CROSSING_H

#include <math.h>

#include "stream/surface_function.h"

/* At t metres along it, the ray is at (column + t * per_column, ...). */
typedef struct trn_cell_ray {
    double column, y, row;
    double per_column, per_y, per_row;
    double metres_per_y; /* 1 / per_y, or 0 for a level ray. */
} trn_cell_ray;

/* A stretch of a ray, ends included. */
typedef struct trn_ray_span {
    double from, to;
} trn_ray_span;

/* Heights, or values of y. */
typedef struct trn_height_range {
    double low, high;
} trn_height_range;

/* Every y of the surface over smooth ground in this range of heights, with room for rounding. */
static inline trn_height_range trn_displaced_range(const trn_surface *surface, double low,
                                                   double high)
{
    const double a = trn_scaled(surface, low + surface->detail_height * surface->detail.low);
    const double b = trn_scaled(surface, high + surface->detail_height * surface->detail.high);
    const double slack = 1e-3 + 1e-7 * fabs(b - a);
    return (trn_height_range){trn_min(a, b) - slack, trn_max(a, b) + slack};
}

/* Cuts the span down to where the ray's y is in the range. False if nothing is left. */
static inline bool trn_clip_to_range(const trn_cell_ray *ray, trn_height_range range,
                                     trn_ray_span *span)
{
    if (ray->metres_per_y == 0)
        return range.low <= ray->y && ray->y <= range.high;
    const double a = (range.low - ray->y) * ray->metres_per_y;
    const double b = (range.high - ray->y) * ray->metres_per_y;
    span->from = trn_max(trn_min(a, b), span->from);
    span->to = trn_min(trn_max(a, b), span->to);
    return span->from <= span->to;
}

static inline trn_cell_point trn_cell_point_on_ray(const trn_cell_ray *ray, int32_t column,
                                                   int32_t row, double t)
{
    return (trn_cell_point){column, row,
                            trn_fclamp(ray->column - column + t * ray->per_column, 0, 1),
                            trn_fclamp(ray->row - row + t * ray->per_row, 0, 1)};
}

/* Over a length h of a ray, the surface is within curve * h * h / 8 + detail of its chord. */
typedef struct trn_cell_bound {
    double curve, detail;
} trn_cell_bound;

trn_cell_bound trn_bound_cell(const trn_surface *surface, const trn_height_tile *tile,
                              int32_t column, int32_t row, const trn_cell_ray *ray);

/* The first t in the span at which the ray meets ground that is not a hole. The span lies over the
 * cell, and `tile` holds the cell. */
bool trn_cross_cell(const trn_surface *surface, const trn_height_tile *tile, int32_t column,
                    int32_t row, const trn_cell_ray *ray, trn_ray_span span, double *t);

#endif
