#include "draw/look/cache_window.h"

#include <string.h>

/* In pairs, nibbles and bytes at once, as after a jump nearly all are set. */
static int32_t count_bits(uint64_t bits)
{
    const uint64_t ones = UINT64_MAX;
    bits -= bits >> 1 & ones / 3;
    bits = (bits & ones / 5) + (bits >> 2 & ones / 5);
    return (int32_t)(((bits + (bits >> 4)) & ones / 17) * (ones / 255) >> 56);
}

/* A bit for each of the texture's columns of blocks that a span of the map's falls in. */
static uint64_t columns_of(int32_t low, int32_t high)
{
    if (high <= low)
        return 0;
    const uint64_t run = UINT64_MAX >> (TRN_CACHE_BLOCKS - (high - low));
    const int32_t turn = low & (TRN_CACHE_BLOCKS - 1);
    return turn ? run << turn | run >> (TRN_CACHE_BLOCKS - turn) : run;
}

static trn_span2 overlap_of(trn_span2 a, trn_span2 b)
{
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = trn_most(a.low[axis], b.low[axis]);
        a.high[axis] = trn_least(a.high[axis], b.high[axis]);
    }
    return a;
}

/* The blocks that hold the texels within `margin` of an area of the lattice. */
static trn_span2 blocks_round(trn_span2 area, const trn_cache_shape *shape, int32_t level,
                              int32_t margin)
{
    const double texels = (double)shape->side / TRN_CACHE_BLOCKS;
    for (int axis = 0; axis < 2; axis++) {
        area.low[axis] = (int32_t)floor((ldexp(area.low[axis], -level) - margin) / texels);
        area.high[axis] = (int32_t)floor((ldexp(area.high[axis], -level) + margin) / texels) + 1;
    }
    return area;
}

void trn_window_move(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                     const trn_vertex_lattice *lattice, const int32_t centre[2])
{
    const trn_span2 point = {{centre[0], centre[1]}, {centre[0], centre[1]}};
    const trn_span2 map = {{0, 0}, {lattice->last[0], lattice->last[1]}};
    const trn_span2 wanted =
        overlap_of(blocks_round(point, shape, level, (int32_t)shape->radius + 3),
                   blocks_round(map, shape, level, 3));
    if (memcmp(&wanted, &window->held, sizeof wanted) == 0)
        return;
    const trn_span2 kept = overlap_of(wanted, window->held);
    const uint64_t columns = columns_of(wanted.low[0], wanted.high[0]);
    for (int32_t row = wanted.low[1]; row < wanted.low[1] + TRN_CACHE_BLOCKS; row++) {
        const int32_t at = row & (TRN_CACHE_BLOCKS - 1);
        const uint64_t staying =
            row >= kept.low[1] && row < kept.high[1] ? columns_of(kept.low[0], kept.high[0]) : 0;
        window->missing[at] = row < wanted.high[1] ? (window->missing[at] | ~staying) & columns : 0;
        window->stale[at] &= staying;
    }
    window->held = wanted;
    window->has_work = true;
}

void trn_window_outdate(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                        trn_span2 area, bool urgent)
{
    const trn_span2 blocks = overlap_of(blocks_round(area, shape, level, 1), window->held);
    const uint64_t columns = columns_of(blocks.low[0], blocks.high[0]);
    for (int32_t row = blocks.low[1]; row < blocks.high[1] && columns; row++) {
        (urgent ? window->missing : window->stale)[row & (TRN_CACHE_BLOCKS - 1)] |= columns;
        window->has_work = true;
    }
}

int32_t trn_window_count_missing(const trn_cache_window *window)
{
    int32_t blocks = 0;
    for (int32_t row = 0; row < TRN_CACHE_BLOCKS && window->has_work; row++)
        blocks += count_bits(window->missing[row]);
    return blocks;
}

int32_t trn_window_count_work(const trn_cache_window *window)
{
    int32_t blocks = 0;
    for (int32_t row = 0; row < TRN_CACHE_BLOCKS && window->has_work; row++)
        blocks += count_bits(window->missing[row] | window->stale[row]);
    return blocks;
}

int32_t trn_window_take_work(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                             bool in_use, int32_t *spare_blocks,
                             trn_fill_rectangle rectangles[TRN_MOST_FILL_RECTANGLES])
{
    if (!window->has_work)
        return 0;
    const int32_t texels = shape->side / TRN_CACHE_BLOCKS;
    int32_t count = 0;
    window->has_work = false;
    for (int32_t row = 0; row < TRN_CACHE_BLOCKS; row++) {
        uint64_t taken = in_use ? window->missing[row] : 0;
        if (*spare_blocks > 0) {
            const uint64_t optional = (window->missing[row] | window->stale[row]) & ~taken;
            *spare_blocks -= count_bits(optional);
            taken |= optional;
        }
        window->missing[row] &= ~taken;
        window->stale[row] &= ~taken;
        window->has_work |= (window->missing[row] | window->stale[row]) != 0;
        while (taken) {
            /* Adding the lowest bit carries through the lowest run of bits, and so clears it. */
            const uint64_t lowest = taken & (0 - taken), rest = taken & (taken + lowest);
            const int32_t left = count_bits(lowest - 1), right = left + count_bits(taken ^ rest);
            rectangles[count++] =
                (trn_fill_rectangle){left * texels,
                                     row * texels,
                                     right * texels,
                                     (row + 1) * texels,
                                     {window->held.low[0] * texels, window->held.low[1] * texels},
                                     level,
                                     shape->side};
            taken = rest;
        }
    }
    return count;
}
