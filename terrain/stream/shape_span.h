/* A span is the part of a path between two of its points, or the whole of a pad. Spans never
 * change, so moving a point replaces only those near it. Heights are as the map stores them. */
#ifndef TRN_STREAM_SHAPE_SPAN_H
#define TRN_STREAM_SHAPE_SPAN_H

#include "stream/fine_lattice.h"
#include "stream/surface_function.h"

/* What the spans of a shape share. It has no padding, so that it can be compared as bytes. */
typedef struct trn_shape_style {
    uint32_t id;
    int32_t layer;
    uint32_t is_pad, keeps_plants;
    double quiet;
    double half_width, depth;
    /* Metres. The ground is level for `margin` beyond the rim, so that every cell of the fine
     * lattice which the rim crosses is level. Nothing is affected beyond `reach`. */
    double margin, shoulder, reach;
    double per_shoulder;
} trn_shape_style;

/* A place on a path's middle, or a pad's corner. Two in a row bound a piece. */
typedef struct trn_station {
    double x, y, z;
    double heading_x, heading_z; /* Of length 1. */
    double bank;                 /* Rise a metre to the right. */
} trn_station;

/* Everything that a path's stations are made from. */
typedef struct trn_span_plan {
    trn_station from, to;
    double grade_from, grade_to, steepest; /* Rise over run. */
    uint32_t starts_path, ends_path;
} trn_span_plan;

typedef struct trn_shape_span {
    trn_shape_style style;
    trn_span_plan plan;
    int32_t holders;
    int32_t piece_count;
    trn_station stations[]; /* One more than the pieces. A pad's last repeats its first. */
} trn_shape_span;

enum {
    TRN_MAX_FINE_GRID = 48
};

/* A row of points, whose x ascend, and what one shape does at each, gathered over its pieces. */
typedef struct trn_shape_row {
    int32_t count;
    double z, xs[TRN_MAX_FINE_GRID];
    /* Metres beyond the rim, or 0; the style's `reach` or more if it has no effect. */
    double outside[TRN_MAX_FINE_GRID];
    double heights[TRN_MAX_FINE_GRID], shares[TRN_MAX_FINE_GRID]; /* Its height is their ratio. */
} trn_shape_row;

static inline double trn_smoothstep(double t)
{
    t = trn_fclamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/* The share of the ground that the shape replaces. */
static inline double trn_shape_weight(const trn_shape_style *style, double outside)
{
    return 1 - trn_smoothstep((outside - style->margin) * style->per_shoulder);
}

/* Round all that a piece of a path, or a whole pad, affects. */
terrain_area trn_piece_area(const trn_shape_span *span, int32_t piece);

/* Adds what pieces `first` to `last` do. */
void trn_span_affect(const trn_shape_span *span, int32_t first, int32_t last, trn_shape_row *row);

#endif
