#include "bake/backdrop_fit.h"

#include <math.h>

#include "tiles/lattice.h"

/* Successive over-relaxation, at a rate that suits the backdrop's size. */
static const double over_relaxation = 1.9;
enum {
    SWEEPS = 1000
};

void trn_clear_node_ranges(trn_node_ranges *ranges)
{
    for (size_t i = 0; i < TRN_BACKDROP_NODES; i++)
        ranges->low[i] = INFINITY, ranges->high[i] = -INFINITY;
}

void trn_widen_node_ranges(trn_node_ranges *ranges, const trn_backdrop *backdrop, terrain_rect rect,
                           const float *heights)
{
    const int32_t shift = backdrop->shift, half = 1 << (shift - 1);
    for (int32_t row = rect.row; row < rect.row + rect.height; row++)
        for (int32_t column = rect.column; column < rect.column + rect.width; column++, heights++) {
            const int32_t node =
                ((row + half) >> shift) * backdrop->across + ((column + half) >> shift);
            /* A comparison with NaN is false. */
            ranges->low[node] = trn_minf(*heights, ranges->low[node]);
            ranges->high[node] = trn_maxf(*heights, ranges->high[node]);
        }
}

static double mean_of_neighbours(const trn_backdrop *backdrop, int32_t i, int32_t j)
{
    const int32_t across = backdrop->across;
    const float *node = &backdrop->nodes[j * across + i];
    return ((double)node[i > 0 ? -1 : 0] + node[i + 1 < across ? 1 : 0] +
            node[j > 0 ? -across : 0] + node[j + 1 < backdrop->down ? across : 0]) /
           4;
}

void trn_fit_backdrop(trn_backdrop *backdrop, const trn_node_ranges *ranges)
{
    const int32_t count = backdrop->across * backdrop->down;
    float *nodes = backdrop->nodes;
    float low = INFINITY, high = -INFINITY;
    for (int32_t at = 0; at < count; at++) {
        /* NaN where there is no data. Adding 0 turns -0 into 0. */
        nodes[at] = (ranges->low[at] + ranges->high[at]) / 2 + 0.0F;
        low = trn_minf(nodes[at], low);
        high = trn_maxf(nodes[at], high);
    }
    for (int32_t at = 0; at < count; at++)
        nodes[at] = isnan(nodes[at]) ? (low + high) / 2 : nodes[at];
    for (int32_t sweep = 0; sweep < SWEEPS; sweep++)
        for (int32_t j = 0, at = 0; j < backdrop->down; j++)
            for (int32_t i = 0; i < backdrop->across; i++, at++)
                if (ranges->low[at] > ranges->high[at]) {
                    const double pull = mean_of_neighbours(backdrop, i, j) - nodes[at];
                    nodes[at] = (float)trn_fclamp(nodes[at] + over_relaxation * pull, low, high);
                }
}

static int32_t distance_outside(int32_t at, int32_t first, int32_t count)
{
    return trn_most(trn_most(first - at, at - (first + count - 1)), 0);
}

void trn_measure_distances(trn_coverage coverage, terrain_rect rect, int32_t most,
                           uint16_t *squares)
{
    for (size_t i = 0; i < trn_area(rect); i++)
        squares[i] = (uint16_t)(most * most);
    for (size_t i = 0; i < coverage.count; i++) {
        const terrain_rect area = coverage.areas[i];
        const terrain_rect part = trn_overlap(trn_grow(area, most), rect);
        for (int32_t row = part.row; part.width > 0 && row < part.row + part.height; row++) {
            const int32_t down = distance_outside(row, area.row, area.height);
            uint16_t *square = squares + trn_place_in(rect, part.column, row);
            for (int32_t column = part.column; column < part.column + part.width; column++) {
                const int32_t across = distance_outside(column, area.column, area.width);
                *square = (uint16_t)trn_least(*square, across * across + down * down);
                square++;
            }
        }
    }
}
