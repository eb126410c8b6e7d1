/* Over a bilinear cell the ray's height above the ground is a quadratic, which is solved. Over a
 * cubic or displaced one the span is halved, nearer half first, and a part is dropped only when a
 * bound on its distance from its own chord proves that it cannot reach the ground. */
#include "query/cell_crossing.h"

enum {
    MAX_HALVINGS = 64,
    BOTH_AXES = 3
};

/* Metres: a part that is this close to its chord is taken for straight. */
static const double STRAIGHT_ENOUGH = 1e-6;

typedef struct crossed_cell {
    const trn_surface *surface;
    const trn_height_tile *tile;
    const float *corner;
    int32_t column, row;
    const trn_cell_ray *ray;
    /* A gap this small is a hit. Neighbouring cells round differently, and without it a crossing
     * on their border could fall between them. */
    double touch;
} crossed_cell;

/* Over a length h, the gap is within curve * h * h / 8 + kink * h / 2 of its chord. */
typedef struct chord_bound {
    double curve, kink;
} chord_bound;

typedef struct crossing_search {
    crossed_cell cell;
    chord_bound in_texel, across_texels;
    double texel[2], per_texel[2]; /* The ray in the detail picture. */
} crossing_search;

typedef struct gap_sample {
    double t, gap;
} gap_sample;

static trn_cell_point place_at(const crossed_cell *at, double t)
{
    return trn_cell_point_on_ray(at->ray, at->column, at->row, t);
}

static bool take_hit(const crossed_cell *at, double t, double *hit)
{
    *hit = t;
    return !trn_in_hole(at->tile, place_at(at, t));
}

static double plain_gap(const crossed_cell *at, trn_cell_point place, double t)
{
    return at->ray->y + t * at->ray->per_y -
           trn_scaled(at->surface, trn_bilinear(at->corner, place.u, place.v));
}

static double twist_at(const float *corner)
{
    return ((double)corner[0] - corner[1]) -
           ((double)corner[TRN_TILE_SIDE] - corner[TRN_TILE_SIDE + 1]);
}

static bool cross_bilinear(const crossed_cell *at, trn_ray_span span, double *hit)
{
    const trn_cell_point from = place_at(at, span.from), to = place_at(at, span.to);
    const double c = plain_gap(at, from, span.from), last = plain_gap(at, to, span.to);
    if (fabs(c) <= at->touch && take_hit(at, span.from, hit))
        return true;
    /* The gap is a * s * s + b * s + c, with s from 0 to 1. */
    const double a = -at->surface->scale * twist_at(at->corner) * (to.u - from.u) * (to.v - from.v);
    const double b = last - c - a;
    const double discriminant = b * b - 4 * a * c;
    const double q = discriminant < 0 ? 0 : -0.5 * (b + copysign(sqrt(discriminant), b));
    if (q != 0) {
        /* This form does not cancel, and gives the root nearer to 0 first. */
        const double roots[2] = {c / q, a != 0 ? q / a : -1};
        for (int i = 0; i < 2; i++)
            if (roots[i] >= 0 && roots[i] <= 1 &&
                take_hit(at, trn_mix(span.from, span.to, roots[i]), hit))
                return true;
    }
    return fabs(last) <= at->touch && take_hit(at, span.to, hit);
}

static gap_sample probe_at(const crossed_cell *at, double t)
{
    return (gap_sample){t, at->ray->y + t * at->ray->per_y -
                               trn_surface_at(at->surface, at->corner, place_at(at, t), NULL)};
}

static bool cross_chord(const crossed_cell *at, gap_sample a, gap_sample b, double *hit)
{
    if (fabs(a.gap) <= at->touch && take_hit(at, a.t, hit))
        return true;
    if ((a.gap < 0 && b.gap > 0) || (a.gap > 0 && b.gap < 0))
        return take_hit(at, trn_mix(a.t, b.t, a.gap / (a.gap - b.gap)), hit);
    return fabs(b.gap) <= at->touch && take_hit(at, b.t, hit);
}

/* Where to cut a part. One that is down to a texel's length along an axis is cut on the texel's
 * border, where the picture has a crease, and that axis leaves `creased`. */
static double choose_cut(const crossing_search *s, double from, double to, unsigned *creased)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        const double rate = s->per_texel[axis];
        if (!(*creased >> axis & 1) || fabs(rate) * (to - from) > 1)
            continue;
        *creased &= ~(1U << axis);
        const double border = floor(s->texel[axis] + rate * (rate > 0 ? to : from));
        const double t = rate != 0 ? (border - s->texel[axis]) / rate : from;
        if (t > from && t < to)
            return t;
    }
    return (from + to) / 2;
}

static bool cross_part(const crossing_search *s, gap_sample a, gap_sample b, unsigned creased,
                       int depth, double *hit)
{
    const chord_bound bound = creased ? s->across_texels : s->in_texel;
    const double length = b.t - a.t;
    const double reach = (bound.curve * length / 8 + bound.kink / 2) * length;
    const double clear = reach + s->cell.touch;
    if (!((a.gap <= clear || b.gap <= clear) && (a.gap >= -clear || b.gap >= -clear)))
        return false;
    if (reach <= STRAIGHT_ENOUGH + s->cell.touch || !isfinite(reach) || depth == MAX_HALVINGS)
        return cross_chord(&s->cell, a, b, hit);
    const gap_sample middle = probe_at(&s->cell, choose_cut(s, a.t, b.t, &creased));
    return cross_part(s, a, middle, creased, depth + 1, hit) ||
           cross_part(s, middle, b, creased, depth + 1, hit);
}

/* The greatest second differences among the samples that shape a cell. */
typedef struct cell_bends {
    double along_x, along_z, twist;
} cell_bends;

static double bend(const float *sample, int32_t stride)
{
    return fabs(((double)sample[-stride] - sample[0]) + ((double)sample[stride] - sample[0]));
}

static cell_bends cubic_bends(const float *corner)
{
    cell_bends most = {0, 0, 0};
    for (int32_t side = -1; side <= 2; side++)
        for (int32_t k = 0; k < 2; k++) {
            most.along_x = trn_max(most.along_x, bend(corner + side * TRN_TILE_SIDE + k, 1));
            most.along_z =
                trn_max(most.along_z, bend(corner + k * TRN_TILE_SIDE + side, TRN_TILE_SIDE));
        }
    for (int32_t j = -1; j <= 1; j++)
        for (int32_t i = -1; i <= 1; i++)
            most.twist = trn_max(most.twist, fabs(twist_at(corner + j * TRN_TILE_SIDE + i)));
    return most;
}

/* Catmull-Rom's weights sum in magnitude to at most 1.25, its first derivative is at most 1.5 times
 * the greatest first difference, and its second 3 times the greatest second difference. */
static double smooth_curve(const crossed_cell *at, cell_bends most)
{
    const double du = fabs(at->ray->per_column), dv = fabs(at->ray->per_row);
    const double curve = at->surface->cubic
                             ? 3 * 1.25 * (most.along_x * du * du + most.along_z * dv * dv) +
                                   2 * 1.5 * 1.5 * most.twist * du * dv
                             : 2 * fabs(twist_at(at->corner)) * du * dv;
    return curve * fabs(at->surface->scale);
}

trn_cell_bound trn_bound_cell(const trn_surface *surface, const trn_height_tile *tile,
                              int32_t column, int32_t row, const trn_cell_ray *ray)
{
    const float *corner = &tile->heights[trn_corner_index(column, row)];
    const crossed_cell at = {surface, tile, corner, column, row, ray, 0};
    return (trn_cell_bound){
        smooth_curve(&at, surface->cubic ? cubic_bends(corner) : (cell_bends){0, 0, 0}),
        fabs(surface->detail_height * surface->scale) *
            (surface->detail.high - surface->detail.low)};
}

static double slope_gap(trn_slope a, trn_slope b)
{
    return fabs(a.x - b.x) + fabs(a.z - b.z);
}

/* How fast the detail's gain can change, a metre along the ray. */
static double gain_rate(const crossed_cell *at)
{
    trn_slope s[4];
    trn_corner_slopes(at->surface, at->corner, at->column, at->row, s);
    return (1 - TRN_LEAST_GAIN) *
           (trn_max(slope_gap(s[0], s[1]), slope_gap(s[2], s[3])) * fabs(at->ray->per_column) +
            trn_max(slope_gap(s[0], s[2]), slope_gap(s[1], s[3])) * fabs(at->ray->per_row));
}

static void allow_for_detail(crossing_search *s)
{
    const trn_surface *surface = s->cell.surface;
    const trn_cell_ray *ray = s->cell.ray;
    const double across = surface->spacing_x * surface->texels_per_metre;
    const double down = surface->spacing_z * surface->texels_per_metre;
    s->texel[0] = ray->column * across - 0.5;
    s->texel[1] = ray->row * down - 0.5;
    s->per_texel[0] = ray->per_column * across;
    s->per_texel[1] = ray->per_row * down;

    const double height = fabs(surface->detail_height * surface->scale);
    const double step = surface->detail.steepest, gain = gain_rate(&s->cell);
    const double rate = step * (fabs(s->per_texel[0]) + fabs(s->per_texel[1]));
    s->in_texel.kink = height * gain * trn_max(-surface->detail.low, surface->detail.high);
    s->in_texel.curve +=
        height * (4 * step * fabs(s->per_texel[0] * s->per_texel[1]) + 2 * gain * rate);
    s->across_texels.kink = s->in_texel.kink + height * rate;
}

/* `rise` bounds the change of y across one cell. */
static double rounding_in(const crossed_cell *at, trn_height_range range, double rise, double t)
{
    const trn_cell_ray *ray = at->ray;
    const double cells = fabs(ray->column) + fabs(ray->row) + at->column + at->row + 2;
    const double metres = fabs(ray->y) + fabs(t * ray->per_y) + fabs(range.low) +
                          fabs(at->surface->bias * at->surface->scale);
    return 1e-9 + 2e-15 * (metres + cells * rise);
}

bool trn_cross_cell(const trn_surface *surface, const trn_height_tile *tile, int32_t column,
                    int32_t row, const trn_cell_ray *ray, trn_ray_span span, double *t)
{
    const float *corner = &tile->heights[trn_corner_index(column, row)];
    const float *south = corner + TRN_TILE_SIDE;
    const cell_bends most = surface->cubic ? cubic_bends(corner) : (cell_bends){0, 0, 0};
    const double bulge = (1.25 * most.along_x + most.along_z) / 8;
    const trn_height_range range = trn_displaced_range(
        surface, trn_min(trn_min(corner[0], corner[1]), trn_min(south[0], south[1])) - bulge,
        trn_max(trn_max(corner[0], corner[1]), trn_max(south[0], south[1])) + bulge);
    if (!trn_clip_to_range(ray, range, &span))
        return false;

    crossed_cell at = {surface, tile, corner, column, row, ray, 0};
    const double rise = 2 * (range.high - range.low) +
                        fabs(surface->detail_height * surface->scale) * surface->detail.steepest *
                            surface->texels_per_metre * (surface->spacing_x + surface->spacing_z);
    at.touch = rounding_in(&at, range, rise, span.to);
    if (surface->plain)
        return cross_bilinear(&at, span, t);

    crossing_search s = {.cell = at};
    s.in_texel.curve = s.across_texels.curve = smooth_curve(&at, most);
    if (surface->detail_height != 0)
        allow_for_detail(&s);
    return cross_part(&s, probe_at(&at, span.from), probe_at(&at, span.to),
                      surface->detail_height != 0 ? BOTH_AXES : 0, 0, t);
}
