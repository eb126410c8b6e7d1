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

/* Metres along the path from the line across it at a station. */
static inline double past(const trn_station *at, double x, double z)
{
    return (x - at->x) * at->heading_x + (z - at->z) * at->heading_z;
}

/* A point belongs to the piece whose two end lines, square to the path, it lies between. Its share
 * of the way from one to the other is the same all across the path, which keeps that level. The
 * loop has no branch, so that it vectorises. */
static void affect_by_piece(const trn_shape_style *given, const trn_station *ends,
                            trn_shape_row *row, int32_t first, int32_t end)
{
    const trn_shape_style style = *given;
    const trn_station a = ends[0], b = ends[1];
    const double half = style.half_width, bed = half + style.margin, z = row->z;
    const double per_half_squared = 1 / trn_max(half * half, 1e-12);
    for (int32_t i = first; i < end; i++) {
        const double after = trn_max(past(&a, row->xs[i], z), 0);
        const double t = after / (after + trn_max(-past(&b, row->xs[i], z), 1e-30));
        const double east = row->xs[i] - trn_mix(a.x, b.x, t), south = z - trn_mix(a.z, b.z, t);
        const double square = east * east + south * south;
        const double right = south * trn_mix(a.heading_x, b.heading_x, t) -
                             east * trn_mix(a.heading_z, b.heading_z, t);
        const double bowl = trn_max(1 - square * per_half_squared, 0);
        const double height = trn_mix(a.y, b.y, t) - style.depth * bowl * bowl +
                              trn_mix(a.bank, b.bank, t) * trn_fclamp(right, -bed, bed);
        const double outside = trn_max(sqrt(square) - half, 0);
        /* Where two stretches of a path meet, as in a hairpin, a bed outweighs any shoulder, so
         * that both beds stay level and the bank between them has no step. */
        const double weight = trn_shape_weight(&style, outside);
        const double share = weight / (1 + 0x1p-20 - weight);
        row->outside[i] = trn_min(row->outside[i], outside);
        row->heights[i] += share * height;
        row->shares[i] += share;
    }
}

/* A station's line parts a row in two. Returns where, searching from `near`. The points from there
 * on are past the line if the path heads east, and short of it if it heads west. */
static inline int32_t find_parting(const trn_station *at, const trn_shape_row *row, int32_t near)
{
    const bool east = at->heading_x >= 0;
    while (near > 0 && (past(at, row->xs[near - 1], row->z) >= 0) == east)
        near--;
    while (near < row->count && (past(at, row->xs[near], row->z) >= 0) != east)
        near++;
    return near;
}

static void affect_by_path(const trn_shape_span *span, int32_t first, int32_t last,
                           trn_shape_row *row)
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
            ends[b->heading_x >= 0] =
                b->heading_x >= 0 ? trn_least(ends[1], to) : trn_most(ends[0], to);
        if (ends[0] < ends[1] && row->z > trn_min(a->z, b->z) - reach &&
            row->z < trn_max(a->z, b->z) + reach)
            affect_by_piece(&span->style, a, row, ends[0], ends[1]);
        from = to;
    }
}

static void affect_by_pad(const trn_shape_span *span, trn_shape_row *row)
{
    const double reach = span->style.reach, z = row->z;
    /* Until the end, `shares` is 1 inside the outline, and `outside` the distance's square. */
    for (const trn_station *a = span->stations; a < span->stations + span->piece_count; a++) {
        const trn_station *b = a + 1;
        if (z < trn_min(a->z, b->z) - reach || z > trn_max(a->z, b->z) + reach)
            continue;
        const double east = b->x - a->x, south = b->z - a->z, square = east * east + south * south;
        const double crossing =
            (a->z > z) != (b->z > z) ? a->x + (z - a->z) / south * east : -INFINITY;
        for (int32_t i = 0; i < row->count; i++) {
            const double x = row->xs[i];
            const double t = trn_fclamp(((x - a->x) * east + (z - a->z) * south) / square, 0, 1);
            const double dx = x - a->x - t * east, dz = z - a->z - t * south;
            row->outside[i] = trn_min(row->outside[i], dx * dx + dz * dz);
            row->shares[i] = x < crossing ? 1 - row->shares[i] : row->shares[i];
        }
    }
    for (int32_t i = 0; i < row->count; i++) {
        row->outside[i] = row->shares[i] > 0 ? 0 : sqrt(row->outside[i]);
        row->heights[i] = span->stations[0].y;
        row->shares[i] = 1;
    }
}

void trn_span_affect(const trn_shape_span *span, int32_t first, int32_t last, trn_shape_row *row)
{
    if (span->style.is_pad)
        affect_by_pad(span, row);
    else
        affect_by_path(span, first, last, row);
}
