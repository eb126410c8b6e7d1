/* Arithmetic on coordinates and rectangles of samples. */
#ifndef TRN_TILES_LATTICE_H
#define TRN_TILES_LATTICE_H

#include <terrain/core.h>

#include "base/numbers.h"

static inline int32_t trn_divide_up(int32_t count, int32_t by)
{
    return (count + by - 1) / by;
}

/* The source coordinate of `index` at a level, along a side of `samples`. */
static inline int32_t trn_lattice_point(int32_t index, int32_t level, int32_t samples)
{
    return index < 0 ? 0 : trn_least(index << level, samples - 1);
}

static inline size_t trn_area(terrain_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

/* Where a sample lies in a rectangle that is stored row by row. */
static inline size_t trn_place_in(terrain_rect rect, int32_t column, int32_t row)
{
    return (size_t)(row - rect.row) * (size_t)rect.width + (size_t)(column - rect.column);
}

static inline terrain_rect trn_grow(terrain_rect rect, int32_t margin)
{
    return (terrain_rect){rect.column - margin, rect.row - margin, rect.width + 2 * margin,
                          rect.height + 2 * margin};
}

static inline terrain_rect trn_overlap(terrain_rect a, terrain_rect b)
{
    const int32_t column = trn_most(a.column, b.column), row = trn_most(a.row, b.row);
    return (terrain_rect){column, row, trn_least(a.column + a.width, b.column + b.width) - column,
                          trn_least(a.row + a.height, b.row + b.height) - row};
}

#endif
