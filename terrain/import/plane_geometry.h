/* Rectangles of samples, and maps of the plane in the order of terrain_georeference:
 * (i, j) -> (t[0] + i * t[1] + j * t[2], t[3] + i * t[4] + j * t[5]). */
#ifndef TRN_IMPORT_PLANE_GEOMETRY_H
#define TRN_IMPORT_PLANE_GEOMETRY_H

#include <math.h>

#include <terrain/core.h>

typedef struct trn_plane_point {
    double x, y;
} trn_plane_point;

static inline int32_t trn_lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t trn_greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline size_t trn_rect_samples(terrain_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

/* With no samples if the two do not meet. */
static inline terrain_rect trn_rect_common(terrain_rect a, terrain_rect b)
{
    const int32_t column = trn_greater(a.column, b.column);
    const int32_t row = trn_greater(a.row, b.row);
    const int32_t width = trn_lesser(a.column + a.width, b.column + b.width) - column;
    const int32_t height = trn_lesser(a.row + a.height, b.row + b.height) - row;
    return width > 0 && height > 0 ? (terrain_rect){column, row, width, height}
                                   : (terrain_rect){0, 0, 0, 0};
}

static inline terrain_rect trn_rect_around(terrain_rect a, terrain_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;
    const int32_t column = trn_lesser(a.column, b.column);
    const int32_t row = trn_lesser(a.row, b.row);
    return (terrain_rect){column, row, trn_greater(a.column + a.width, b.column + b.width) - column,
                          trn_greater(a.row + a.height, b.row + b.height) - row};
}

static inline terrain_rect trn_rect_moved(terrain_rect rect, int32_t columns, int32_t rows)
{
    return (terrain_rect){rect.column + columns, rect.row + rows, rect.width, rect.height};
}

static inline terrain_rect trn_rect_widened(terrain_rect rect, int32_t margin)
{
    return (terrain_rect){rect.column - margin, rect.row - margin, rect.width + 2 * margin,
                          rect.height + 2 * margin};
}

/* Far beyond any map, yet sums of such coordinates fit 32 bits. */
#define TRN_FARTHEST_SAMPLE 0x1p28

typedef struct trn_plane_box {
    trn_plane_point low, high;
} trn_plane_box;

#define TRN_EMPTY_PLANE_BOX ((trn_plane_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Ignores a point that is not finite. */
static inline void trn_box_include(trn_plane_box *box, trn_plane_point at, double margin)
{
    if (isfinite(at.x) && isfinite(at.y))
        *box =
            (trn_plane_box){{fmin(box->low.x, at.x - margin), fmin(box->low.y, at.y - margin)},
                            {fmax(box->high.x, at.x + margin), fmax(box->high.y, at.y + margin)}};
}

/* The samples whose centres lie in the box, its far sides excepted. */
static inline terrain_rect trn_box_samples(trn_plane_box box)
{
    const double left = ceil(fmax(box.low.x, -TRN_FARTHEST_SAMPLE) - 1e-6);
    const double top = ceil(fmax(box.low.y, -TRN_FARTHEST_SAMPLE) - 1e-6);
    const double right = ceil(fmin(box.high.x, TRN_FARTHEST_SAMPLE) - 1e-6);
    const double bottom = ceil(fmin(box.high.y, TRN_FARTHEST_SAMPLE) - 1e-6);
    if (!(right > left && bottom > top))
        return (terrain_rect){0, 0, 0, 0};
    return (terrain_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                          (int32_t)(bottom - top)};
}

/* Point `index` of side * side that span the cells of the rectangle, out to their outer edges. */
static inline trn_plane_point trn_rect_lattice_point(terrain_rect rect, int32_t side, int32_t index)
{
    const int32_t row = index / side;
    return (trn_plane_point){rect.column - 0.5 + (double)rect.width * (index % side) / (side - 1),
                             rect.row - 0.5 + (double)rect.height * row / (side - 1)};
}

static inline trn_plane_point trn_affine_apply(const double t[6], double i, double j)
{
    return (trn_plane_point){t[0] + i * t[1] + j * t[2], t[3] + i * t[4] + j * t[5]};
}

/* Makes (i, j) the new (0, 0). */
static inline void trn_affine_shift(double t[6], double i, double j)
{
    const trn_plane_point origin = trn_affine_apply(t, i, j);
    t[0] = origin.x;
    t[3] = origin.y;
}

static inline double trn_affine_determinant(const double t[6])
{
    return t[1] * t[5] - t[2] * t[4];
}

/* The (i, j) that the transform takes to `at`. */
static inline trn_plane_point trn_affine_undo(const double t[6], trn_plane_point at)
{
    const double x = at.x - t[0];
    const double y = at.y - t[3];
    return (trn_plane_point){(x * t[5] - y * t[2]) / trn_affine_determinant(t),
                             (y * t[1] - x * t[4]) / trn_affine_determinant(t)};
}

#endif
