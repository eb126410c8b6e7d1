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
static void claim(const trn_shape_style *style, double outside, double height,
                  trn_shape_effect *effect)
{
    const double weight = trn_shape_weight(style, outside);
    const double share = weight / (1 + 1e-6 - weight);
    effect->outside = trn_min(effect->outside, outside);
    effect->heights += share * height;
    effect->shares += share;
}

/* A point belongs to the piece whose two end lines, square to the path, it lies between. Its share
 * of the way from one to the other is the same all across the path, which keeps that level. */
static void affect_by_piece(const trn_shape_span *span, int32_t piece, const double *xs, double z,
                            int32_t count, trn_shape_effect *effects)
{
    const trn_shape_style *style = &span->style;
    const trn_station *a = &span->stations[piece], *b = a + 1;
    const double half = style->half_width, reach = half + style->reach;
    if (z < trn_min(a->z, b->z) - reach || z > trn_max(a->z, b->z) + reach)
        return;
    const bool starts = piece == 0 && span->plan.starts_path;
    const bool ends = piece == span->piece_count - 1 && span->plan.ends_path;
    const double past_a = (z - a->z) * a->heading_z, past_b = (z - b->z) * b->heading_z;
    for (int32_t i = 0; i < count; i++) {
        const double after = (xs[i] - a->x) * a->heading_x + past_a;
        const double before = -((xs[i] - b->x) * b->heading_x + past_b);
        if ((after < 0 && !starts) || (before <= 0 && !ends))
            continue;
        const double t = after <= 0 ? 0 : before <= 0 ? 1 : after / (after + before);
        const double east = xs[i] - trn_mix(a->x, b->x, t), south = z - trn_mix(a->z, b->z, t);
        const double square = east * east + south * south;
        if (square >= reach * reach)
            continue;
        double height = trn_mix(a->y, b->y, t);
        if (a->bank != 0 || b->bank != 0) {
            const double right = south * trn_mix(a->heading_x, b->heading_x, t) -
                                 east * trn_mix(a->heading_z, b->heading_z, t);
            const double bed = half + style->margin;
            height += trn_mix(a->bank, b->bank, t) * trn_fclamp(right, -bed, bed);
        }
        if (style->depth != 0 && square < half * half) {
            const double bowl = 1 - square / (half * half);
            height -= style->depth * bowl * bowl;
        }
        claim(style, sqrt(square) - half, height, &effects[i]);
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
    if (span->style.is_pad) {
        affect_by_pad(span, xs, z, count, effects);
        return;
    }
    for (int32_t piece = first; piece <= last; piece++)
        affect_by_piece(span, piece, xs, z, count, effects);
}
