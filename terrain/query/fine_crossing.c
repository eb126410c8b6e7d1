/* The span is halved until it is a few fine cells long, dropping the parts that bounds rule out.
 * Within one fine cell the gap between ray and ground is close to a parabola, whose turning point
 * shows where a ray that only grazes the ground dips into it. */
#include "query/fine_crossing.h"

enum {
    LONGEST_MARCH = 4, /* Fine cells. */
    MAX_REFINEMENTS = 48
};

/* Metres: a gap this small is a hit. */
static const double TOUCH = 1e-7;

trn_height_range trn_edited_range(const trn_surface *surface, const trn_fine_summary *edits,
                                  trn_height_range range)
{
    if (!(edits->holds & TRN_HOLDS_HEIGHTS))
        return range;
    const double down = -edits->lowered * surface->scale, up = edits->raised * surface->scale;
    range = (trn_height_range){range.low + trn_min(down, up), range.high + trn_max(down, up)};
    double magnitude = edits->lowered + edits->raised;
    if (edits->holds & TRN_HOLDS_SHAPE) {
        const double a = trn_scaled(surface, edits->shape_low);
        const double b = trn_scaled(surface, edits->shape_high);
        range = (trn_height_range){trn_min(range.low, trn_min(a, b)),
                                   trn_max(range.high, trn_max(a, b))};
        magnitude += trn_maxf(fabsf(edits->shape_low), fabsf(edits->shape_high));
    }
    /* Edits are floats. */
    const double slack = 1e-3 + 1e-6 * (magnitude * fabs(surface->scale) + range.high - range.low);
    return (trn_height_range){range.low - slack, range.high + slack};
}

typedef struct edited_crossing {
    const trn_live_ground *ground;
    const trn_height_tile *tile;
    int32_t column, row;
    const trn_cell_ray *ray;
    trn_cell_bound bound;
} edited_crossing;

typedef struct edited_gap {
    double t, gap;
    bool in_hole;
} edited_gap;

static double map_y(const edited_crossing *c, trn_cell_point place)
{
    return trn_surface_at(&c->ground->surface, trn_corner_of(c->tile, place), place, NULL);
}

static edited_gap gap_at(const edited_crossing *c, double t)
{
    const trn_cell_point place = trn_cell_point_on_ray(c->ray, c->column, c->row, t);
    double y = map_y(c, place);
    const bool cut = trn_lay_fine_edits(c->ground, &place, 0, &y, NULL);
    return (edited_gap){t, c->ray->y + t * c->ray->per_y - y, cut || trn_in_hole(c->tile, place)};
}

/* By the Illinois form of false position (Dowell and Jarratt, 1971). */
static bool cross_between(const edited_crossing *c, edited_gap a, edited_gap b, double *hit)
{
    if (fabs(a.gap) <= TOUCH && !a.in_hole) {
        *hit = a.t;
        return true;
    }
    if (fabs(b.gap) > TOUCH && (fabs(a.gap) <= TOUCH || (a.gap < 0) == (b.gap < 0)))
        return false;
    for (int i = 0; i < MAX_REFINEMENTS && fabs(b.gap) > TOUCH; i++) {
        const edited_gap next = gap_at(c, trn_mix(a.t, b.t, a.gap / (a.gap - b.gap)));
        if ((next.gap < 0) == (b.gap < 0))
            a.gap /= 2;
        else
            a = b;
        b = next;
    }
    *hit = b.t;
    return !b.in_hole;
}

static bool cross_fine_cell(const edited_crossing *c, edited_gap a, edited_gap b, double *hit)
{
    const edited_gap middle = gap_at(c, (a.t + b.t) / 2);
    const double turn = 0.5 + (a.gap - b.gap) / (4 * (a.gap - 2 * middle.gap + b.gap));
    if (!(turn > 0 && turn < 1))
        return cross_between(c, a, middle, hit) || cross_between(c, middle, b, hit);
    const edited_gap turning = gap_at(c, trn_mix(a.t, b.t, turn));
    const edited_gap first = turn < 0.5 ? turning : middle, second = turn < 0.5 ? middle : turning;
    return cross_between(c, a, first, hit) || cross_between(c, first, second, hit) ||
           cross_between(c, second, b, hit);
}

static bool march(const edited_crossing *c, trn_ray_span span, double *hit)
{
    const double steps = 1 << c->ground->fine.lattice.shift;
    const double start[2] = {(c->ray->column - c->column) * steps, (c->ray->row - c->row) * steps};
    const double rate[2] = {c->ray->per_column * steps, c->ray->per_row * steps};
    double border[2];
    for (int axis = 0; axis < 2; axis++)
        border[axis] = floor(start[axis] + span.from * rate[axis]) + (rate[axis] > 0);
    edited_gap from = gap_at(c, span.from);
    for (int cells = 0;; cells++) {
        double times[2];
        for (int axis = 0; axis < 2; axis++)
            times[axis] = rate[axis] != 0 ? (border[axis] - start[axis]) / rate[axis] : INFINITY;
        const int axis = times[1] < times[0];
        const bool last = !(times[axis] < span.to) || cells > 4 * LONGEST_MARCH;
        const edited_gap to = gap_at(c, last ? span.to : trn_max(times[axis], from.t));
        if (cross_fine_cell(c, from, to, hit))
            return true;
        if (last)
            return false;
        border[axis] += rate[axis] > 0 ? 1 : -1;
        from = to;
    }
}

static bool cross_stretch(const edited_crossing *c, trn_ray_span span, double *hit)
{
    const trn_fine_tree *fine = &c->ground->fine;
    const trn_cell_point from = trn_cell_point_on_ray(c->ray, c->column, c->row, span.from);
    const trn_cell_point to = trn_cell_point_on_ray(c->ray, c->column, c->row, span.to);
    const trn_fine_grid a = trn_fine_cell_of(&fine->lattice, from).grid;
    const trn_fine_grid b = trn_fine_cell_of(&fine->lattice, to).grid;
    const trn_fine_rect rect = trn_fine_union(
        (trn_fine_rect){(int32_t)a.x, (int32_t)a.z, (int32_t)a.x + 1, (int32_t)a.z + 1},
        (trn_fine_rect){(int32_t)b.x, (int32_t)b.z, (int32_t)b.x + 1, (int32_t)b.z + 1});
    const trn_fine_summary edits = trn_survey_fine(fine, rect);
    if (!(edits.holds & TRN_HOLDS_SURFACE))
        return trn_cross_cell(&c->ground->surface, c->tile, c->column, c->row, c->ray, span, hit);

    const double length = span.to - span.from, first = map_y(c, from), last = map_y(c, to);
    const double slack = c->bound.curve * length * length / 8 + c->bound.detail + 1e-3;
    const trn_height_range range = {trn_min(first, last) - slack, trn_max(first, last) + slack};
    if (!trn_clip_to_range(c->ray, trn_edited_range(&c->ground->surface, &edits, range), &span))
        return false;
    const double middle = (span.from + span.to) / 2;
    if (trn_most(rect.x1 - rect.x0, rect.z1 - rect.z0) <= LONGEST_MARCH ||
        !(middle > span.from && middle < span.to))
        return march(c, span, hit);
    return cross_stretch(c, (trn_ray_span){span.from, middle}, hit) ||
           cross_stretch(c, (trn_ray_span){middle, span.to}, hit);
}

bool trn_cross_edited_cell(const trn_live_ground *ground, const trn_height_tile *tile,
                           int32_t column, int32_t row, const trn_cell_ray *ray, trn_ray_span span,
                           double *t)
{
    const edited_crossing c = {
        ground, tile, column, row, ray, trn_bound_cell(&ground->surface, tile, column, row, ray)};
    return cross_stretch(&c, span, t);
}
