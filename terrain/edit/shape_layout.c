#include "edit/shape_layout.h"

#include "edit/shape_description.h"

/* Metres. */
static const double LONGEST_PIECE = 8, SHORTEST_SPAN = 1e-5, LEAST_VERGE = 2;
static const double FULL_BANK_RADIUS = 50, GREATEST_SAG = 0.004;
/* Radians a piece. */
static const double GREATEST_TURN = 0.05;
/* Straight lines between points keep to this share of the steepest gradient, which leaves room to
 * round off a crest. */
static const double GRADIENT_SHARE = 0.9;

enum {
    MOST_PIECES_FOR_BENDS = 128
};

/* One of a path's points, and the straight line from it to the next. */
typedef struct path_node {
    trn_station station;
    double grade;
    double length, east, south;
    double ceiling, floor;
} path_node;

static double length_of(double x, double z)
{
    return sqrt(x * x + z * z);
}

/* Leaves out points that repeat the one before, and returns how many are left. */
static int32_t read_nodes(const trn_item_value *value, path_node *nodes)
{
    int32_t count = 0;
    for (int32_t i = 0; i < trn_shape_point_count(value); i++) {
        const terrain_shape_point point = trn_shape_point(value, i);
        if (count > 0) {
            path_node *before = &nodes[count - 1];
            const double east = point.x - before->station.x, south = point.z - before->station.z;
            const double length = length_of(east, south);
            if (length < SHORTEST_SPAN)
                continue;
            *before = (path_node){before->station, 0, length, east / length, south / length, 0, 0};
        }
        nodes[count++] = (path_node){.station = {.x = point.x, .y = point.y, .z = point.z}};
    }
    return count;
}

/* Half way between the highest line under the points and the lowest over them that keep to the
 * gradient. That balances cut and fill, and moves no point that is not part of a fault. */
static void limit_gradient(path_node *nodes, int32_t count, double gradient)
{
    for (int32_t i = 0; i < count; i++)
        nodes[i].ceiling = nodes[i].floor = nodes[i].station.y;
    for (int32_t step = 0; step < 2 * (count - 1); step++) {
        const bool forwards = step < count - 1;
        const int32_t span = forwards ? step : 2 * count - 3 - step;
        path_node *to = &nodes[span + forwards];
        const path_node *from = &nodes[span + !forwards];
        to->ceiling = trn_min(to->ceiling, from->ceiling + gradient * nodes[span].length);
        to->floor = trn_max(to->floor, from->floor - gradient * nodes[span].length);
    }
    for (int32_t i = 0; i < count; i++)
        nodes[i].station.y = (nodes[i].ceiling + nodes[i].floor) / 2;
}

static void shape_node(const terrain_shape *shape, path_node *nodes, int32_t count, int32_t i)
{
    const path_node *in = &nodes[trn_most(i - 1, 0)], *out = &nodes[trn_least(i, count - 2)];
    trn_station *station = &nodes[i].station;
    const double east = in->east + out->east, south = in->south + out->south;
    const double length = length_of(east, south);
    station->heading_x = length > 1e-6 ? east / length : -in->south;
    station->heading_z = length > 1e-6 ? south / length : in->east;

    const double turn = length_of(out->east - in->east, out->south - in->south);
    const double share = trn_min(2 * turn / (in->length + out->length) * FULL_BANK_RADIUS, 1);
    const bool turns_right = in->east * out->south > in->south * out->east;
    station->bank = 0 + (turns_right ? -share : share) * shape->banking;

    /* Grades that add no crest or dip between points (Fritsch and Butland, 1984). */
    const double before = (in[1].station.y - in->station.y) / in->length;
    const double after = (out[1].station.y - out->station.y) / out->length;
    if (before * after > 0)
        nodes[i].grade = shape->kind != TERRAIN_SHAPE_RIVER ? 2 * before * after / (before + after)
                         : fabs(before) < fabs(after)       ? before
                                                            : after;
}

/* A cubic Bezier curve along each axis. */
typedef struct span_curve {
    double x[4], z[4];
} span_curve;

static span_curve curve_of(const trn_span_plan *plan)
{
    const trn_station *a = &plan->from, *b = &plan->to;
    const double handle = length_of(b->x - a->x, b->z - a->z) / 3;
    return (span_curve){{a->x, a->x + a->heading_x * handle, b->x - b->heading_x * handle, b->x},
                        {a->z, a->z + a->heading_z * handle, b->z - b->heading_z * handle, b->z}};
}

static double bezier(const double p[4], double t, double *rate)
{
    const double middle = trn_mix(p[1], p[2], t);
    const double a = trn_mix(trn_mix(p[0], p[1], t), middle, t);
    const double b = trn_mix(middle, trn_mix(p[2], p[3], t), t);
    *rate = b - a;
    return trn_mix(a, b, t);
}

static int32_t count_pieces(const trn_span_plan *plan)
{
    const span_curve c = curve_of(plan);
    const double handle = length_of(c.x[1] - c.x[0], c.z[1] - c.z[0]);
    const double east = c.x[2] - c.x[1], south = c.z[2] - c.z[1], middle = length_of(east, south);
    const double longest = 3 * trn_max(handle, middle);
    const double turn = trn_max(
        length_of(east / middle - plan->from.heading_x, south / middle - plan->from.heading_z),
        length_of(east / middle - plan->to.heading_x, south / middle - plan->to.heading_z));
    const double grade = (plan->to.y - plan->from.y) / (3 * handle);
    const double bend = 2 * (fabs(plan->grade_from - grade) + fabs(plan->grade_to - grade));
    const double for_bends =
        trn_max(2 * turn / GREATEST_TURN, sqrt(bend * longest / (8 * GREATEST_SAG)));
    return (int32_t)trn_max(longest / LONGEST_PIECE,
                            trn_fclamp(for_bends, 0, MOST_PIECES_FOR_BENDS)) +
           1;
}

/* The grade changes evenly from its first value to a steady one, and from that to its last. The
 * two changes are as long as the limit allows. Stations come with their distance along in y. */
static void set_heights(trn_shape_span *span)
{
    const trn_span_plan *plan = &span->plan;
    const double length = span->stations[span->piece_count].y;
    const double mean = (plan->to.y - plan->from.y) / length;
    const double ends = (plan->grade_from + plan->grade_to) / 2;
    double ramp = 0.5;
    if (plan->steepest > 0)
        ramp =
            trn_fclamp((plan->steepest - fabs(mean)) / (plan->steepest - fabs(ends)), 0.01, ramp);
    const double steady = (mean - ramp * ends) / (1 - ramp);
    for (trn_station *at = span->stations; at <= span->stations + span->piece_count; at++) {
        const double u = at->y / length;
        const double early = trn_max(1 - u / ramp, 0), late = trn_max(1 - (1 - u) / ramp, 0);
        at->y = plan->from.y +
                length * (steady * u + ramp / 2 *
                                           ((plan->grade_from - steady) * (1 - early * early) +
                                            (plan->grade_to - steady) * late * late));
        at->bank = trn_mix(plan->from.bank, plan->to.bank, trn_smoothstep(u));
    }
}

static size_t span_bytes(int32_t pieces)
{
    return sizeof(trn_shape_span) + (size_t)(pieces + 1) * sizeof(trn_station);
}

static trn_shape_span *create_span(const trn_host *host, const trn_shape_style *style,
                                   int32_t pieces, terrain_error *error)
{
    trn_shape_span *span = trn_allocate(host, 1, span_bytes(pieces), true, error);
    if (span) {
        span->holders = 1;
        span->style = *style;
        span->piece_count = pieces;
    }
    return span;
}

static trn_shape_span *create_path_span(const trn_host *host, const trn_shape_style *style,
                                        const trn_span_plan *plan, terrain_error *error)
{
    trn_shape_span *span = create_span(host, style, count_pieces(plan), error);
    if (!span)
        return NULL;
    span->plan = *plan;
    const span_curve curve = curve_of(plan);
    for (int32_t i = 0; i <= span->piece_count; i++) {
        trn_station *at = &span->stations[i];
        double east, south;
        at->x = bezier(curve.x, (double)i / span->piece_count, &east);
        at->z = bezier(curve.z, (double)i / span->piece_count, &south);
        const double speed = length_of(east, south);
        at->heading_x = speed > 0 ? east / speed : 1;
        at->heading_z = speed > 0 ? south / speed : 0;
        at->y = i > 0 ? at[-1].y + length_of(at->x - at[-1].x, at->z - at[-1].z) : 0;
    }
    set_heights(span);
    /* Neighbouring spans must agree to the bit. */
    span->stations[0] = plan->from;
    span->stations[span->piece_count] = plan->to;
    return span;
}

/* Equal numbers would not do: 0 and -0 could make different stations. */
static bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

static trn_shape_span *share_span(const trn_shape_layout *former, int32_t at,
                                  const trn_shape_style *style, const trn_span_plan *plan)
{
    trn_shape_span *span = former && at >= 0 && at < former->span_count ? former->spans[at] : NULL;
    if (!span || span->holders > 1 || !same_bits(&span->style, style, sizeof *style) ||
        !same_bits(&span->plan, plan, sizeof *plan))
        return NULL;
    span->holders++;
    return span;
}

static bool lay_path(trn_shape_layout *layout, const trn_host *host, const trn_shape_style *style,
                     const trn_item_value *value, const trn_shape_layout *former,
                     terrain_error *error)
{
    const terrain_shape shape = trn_shape_of(value);
    path_node *nodes = TRN_RESERVE(host, path_node, shape.point_count, error);
    if (!nodes)
        return false;
    const int32_t count = read_nodes(value, nodes);
    for (int32_t i = 1; shape.kind == TERRAIN_SHAPE_RIVER && i < count; i++)
        if ((nodes[i].station.y > nodes[i - 1].station.y) == !signbit(shape.max_gradient))
            nodes[i].station.y = nodes[i - 1].station.y;
    if (shape.max_gradient != 0)
        limit_gradient(nodes, count, GRADIENT_SHARE * fabs(shape.max_gradient));
    for (int32_t i = 0; count > 1 && i < count; i++)
        shape_node(&shape, nodes, count, i);

    for (int32_t i = 0; i < count - 1 && layout->span_count == i; i++) {
        const trn_span_plan plan = {nodes[i].station,   nodes[i + 1].station,     nodes[i].grade,
                                    nodes[i + 1].grade, fabs(shape.max_gradient), i == 0,
                                    i == count - 2};
        /* If points have come or gone, the later spans have moved along the list. */
        trn_shape_span *span = share_span(former, i, style, &plan);
        if (!span && former)
            span = share_span(former, i + former->span_count - (count - 1), style, &plan);
        span = span ? span : create_path_span(host, style, &plan, error);
        if (span)
            layout->spans[layout->span_count++] = span;
    }
    trn_free(host, nodes);
    return layout->span_count == count - 1;
}

static bool lay_pad(trn_shape_layout *layout, const trn_host *host, const trn_shape_style *style,
                    const trn_item_value *value, terrain_error *error)
{
    const int32_t count = trn_shape_point_count(value);
    trn_shape_span *span = create_span(host, style, count, error);
    if (!span)
        return false;
    const double first = trn_shape_point(value, 0).y;
    double rises = 0;
    for (int32_t i = 0; i < count; i++)
        rises += trn_shape_point(value, i).y - first;
    for (int32_t i = 0; i <= count; i++) {
        const terrain_shape_point point = trn_shape_point(value, i < count ? i : 0);
        span->stations[i] = (trn_station){.x = point.x, .y = first + rises / count, .z = point.z};
    }
    layout->spans[layout->span_count++] = span;
    return true;
}

trn_shape_layout *trn_shape_layout_create(const trn_host *host, const trn_fine_lattice *lattice,
                                          uint32_t id, const trn_item_value *value,
                                          const trn_shape_layout *former, terrain_error *error)
{
    const terrain_shape shape = trn_shape_of(value);
    const double margin = 1.01 * length_of(lattice->step[0], lattice->step[1]);
    const trn_shape_style style = {.id = id,
                                   .layer = shape.layer,
                                   .is_pad = shape.kind == TERRAIN_SHAPE_PAD,
                                   .keeps_plants = shape.keep_plants,
                                   .quiet = shape.quiet_relief,
                                   .half_width = shape.width / 2,
                                   .depth = shape.depth,
                                   .margin = margin,
                                   .shoulder = shape.shoulder,
                                   .per_shoulder = 1 / trn_max(shape.shoulder, 1e-3),
                                   .reach = margin + trn_max(shape.shoulder, LEAST_VERGE)};
    const size_t bytes = sizeof(trn_shape_layout) + shape.point_count * sizeof(trn_shape_span *);
    trn_shape_layout *layout = trn_allocate(host, 1, bytes, true, error);
    if (!layout)
        return NULL;
    if (!(style.is_pad ? lay_pad(layout, host, &style, value, error)
                       : lay_path(layout, host, &style, value, former, error))) {
        trn_shape_layout_free(layout, host);
        return NULL;
    }
    layout->bytes = bytes;
    for (int32_t i = 0; i < layout->span_count; i++)
        layout->bytes += span_bytes(layout->spans[i]->piece_count);
    return layout;
}
