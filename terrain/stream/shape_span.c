#include "stream/shape_span.h"

terrain_area trn_piece_area(const trn_shape_span *span, int32_t piece)
{
    const int32_t first = span->style.is_pad ? 0 : piece;
    const int32_t last = span->style.is_pad ? span->piece_count : piece + 1;
    terrain_area area = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const trn_station *at = &span->stations[first]; at <= &span->stations[last]; at++)
        area = (terrain_area){trn_min(area.x0, at->x), trn_min(area.z0, at->z),
                              trn_max(area.x1, at->x), trn_max(area.z1, at->z)};
    const double reach = span->style.half_width + span->style.reach;
    return (terrain_area){area.x0 - reach, area.z0 - reach, area.x1 + reach, area.z1 + reach};
}

/* Where two stretches of a path meet, as in a hairpin, a bed outweighs any shoulder, so that both
 * beds stay level and the bank between them has no step. */
static inline void claim(const trn_shape_style *style, double outside, double height,
                         trn_shape_effect *effect)
{
    const double weight = trn_shape_weight(style, outside);
    const double share = weight == 1 ? 0x1p20 : weight / (1 + 0x1p-20 - weight);
    effect->outside = trn_min(effect->outside, outside);
    effect->heights += share * height;
    effect->shares += share;
}

typedef struct point_row {
    const double *xs;
    double z;
    int32_t count;
    trn_shape_effect *effects;
} point_row;

/* Metres along the path from the line across it at a station. */
static inline double past(const trn_station *at, double x, double z)
{
    return (x - at->x) * at->heading_x + (z - at->z) * at->heading_z;
}

/* A point belongs to the piece whose two end lines, square to the path, it lies between. Its share
 * of the way from one to the other is the same all across the path, which keeps that level. */
static void affect_by_piece(const trn_shape_style *style, const trn_station *a, const point_row *row,
                            int32_t first, int32_t end)
{
    const trn_station *b = a + 1;
    const double half = style->half_width, bed = half + style->margin, reach = half + style->reach;
    const double z = row->z;
    for (int32_t i = first; i < end; i++) {
        const double after = past(a, row->xs[i], z), before = -past(b, row->xs[i], z);
        const double t = after <= 0 ? 0 : before <= 0 ? 1 : after / (after + before);
        const double east = row->xs[i] - trn_mix(a->x, b->x, t), south = z - trn_mix(a->z, b->z, t);
        const double square = east * east + south * south;
        if (square >= reach * reach)
            continue;
        const double right = south * trn_mix(a->heading_x, b->heading_x, t) -
                             east * trn_mix(a->heading_z, b->heading_z, t);
        double height = trn_mix(a->y, b->y, t) + trn_mix(a->bank, b->bank, t) * trn_fclamp(right, -bed, bed);
        const bool on_bed = square < half * half;
        if (on_bed && style->depth != 0) {
            const double bowl = 1 - square / (half * half);
            height -= style->depth * bowl * bowl;
        }
        claim(style, on_bed ? 0 : sqrt(square) - half, height, &row->effects[i]);
    }
}

/* A station's line parts a row in two. Returns where, searching from `near`. The points from there
 * on are past the line if the path heads east, and short of it if it heads west. */
static inline int32_t find_parting(const trn_station *at, const point_row *row, int32_t near)
{
    const bool east = at->heading_x >= 0;
    while (near > 0 && (past(at, row->xs[near - 1], row->z) >= 0) == east)
        near--;
    while (near < row->count && (past(at, row->xs[near], row->z) >= 0) != east)
        near++;
    return near;
}

static void affect_by_path(const trn_shape_span *span, int32_t first, int32_t last, const point_row *row)
{
    const double reach = span->style.half_width + span->style.reach;
    int32_t from = find_parting(&span->stations[first], row, 0);
    for (int32_t piece = first; piece <= last; piece++) {
        const trn_station *a = &span->stations[piece], *b = a + 1;
        const int32_t to = find_parting(b, row, from);
        int32_t ends[2] = {0, row->count};
        /* The path's two ends are round. */
        if (piece > 0 || !span->plan.starts_path)
            ends[a->heading_x < 0] = from;
        if (piece < span->piece_count - 1 || !span->plan.ends_path)
            ends[b->heading_x >= 0] = b->heading_x >= 0 ? trn_least(ends[1], to) : trn_most(ends[0], to);
        if (ends[0] < ends[1] && row->z > trn_min(a->z, b->z) - reach && row->z < trn_max(a->z, b->z) + reach)
            affect_by_piece(&span->style, a, row, ends[0], ends[1]);
        from = to;
    }
}

static void affect_by_pad(const trn_shape_span *span, const double *xs, double z, int32_t count,
                          trn_shape_effect *effects)
{
    const double reach = span->style.reach;
    /* Until the end, `shares` is 1 inside the outline, and `outside` the distance's square. */
    for (int32_t i = 0; i < count; i++)
        effects[i] = (trn_shape_effect){.outside = 4 * reach * reach};
    for (const trn_station *a = span->stations; a < span->stations + span->piece_count; a++) {
        const trn_station *b = a + 1;
        if (z < trn_min(a->z, b->z) - reach || z > trn_max(a->z, b->z) + reach)
            continue;
        const double east = b->x - a->x, south = b->z - a->z, square = east * east + south * south;
        const double crossing =
            (a->z > z) != (b->z > z) ? a->x + (z - a->z) / south * east : -INFINITY;
        for (int32_t i = 0; i < count; i++) {
            const double t =
                trn_fclamp(((xs[i] - a->x) * east + (z - a->z) * south) / square, 0, 1);
            const double dx = xs[i] - a->x - t * east, dz = z - a->z - t * south;
            effects[i].outside = trn_min(effects[i].outside, dx * dx + dz * dz);
            effects[i].shares = xs[i] < crossing ? 1 - effects[i].shares : effects[i].shares;
        }
    }
    for (int32_t i = 0; i < count; i++)
        effects[i] = (trn_shape_effect){effects[i].shares > 0 ? 0 : sqrt(effects[i].outside),
                                        span->stations[0].y, 1};
}

void trn_span_affect(const trn_shape_span *span, int32_t first, int32_t last, const double *xs,
                     double z, int32_t count, trn_shape_effect *effects)
{
    if (span->style.is_pad)
        affect_by_pad(span, xs, z, count, effects);
    else
        affect_by_path(span, first, last, &(point_row){xs, z, count, effects});
}
