/* The lattice of fine edits: the map's cells, halved until they are 25 cm or less. */
#ifndef TRN_STREAM_FINE_LATTICE_H
#define TRN_STREAM_FINE_LATTICE_H

#include <math.h>

#include <terrain/edit.h>

#include "stream/level_lattice.h"

enum {
    TRN_MAX_FINE_SHIFT = 8,
    /* Brushes' work is kept in pages of this many points a side, one word a point. */
    TRN_FINE_PAGE_SHIFT = 5,
    TRN_FINE_PAGE_SIDE = 1 << TRN_FINE_PAGE_SHIFT,
    TRN_FINE_PAGE_WORDS = TRN_FINE_PAGE_SIDE * TRN_FINE_PAGE_SIDE
};

typedef struct trn_fine_lattice {
    int32_t shift;   /* A cell of the map is 1 << shift steps wide. */
    int32_t last[2]; /* The last point along x, and along z. */
    double step[2];  /* Metres. */
} trn_fine_lattice;

/* Points of the lattice, ends included. It is empty if x1 < x0 or z1 < z0. */
typedef struct trn_fine_rect {
    int32_t x0, z0, x1, z1;
} trn_fine_rect;

#define TRN_NO_FINE_RECT ((trn_fine_rect){INT32_MAX, INT32_MAX, -1, -1})

static inline trn_fine_lattice trn_fine_lattice_of(const trn_map *map)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    int32_t shift = 0;
    while (shift < TRN_MAX_FINE_SHIFT &&
           trn_max(map->spacing_x, map->spacing_z) > 0.25 * (1 << shift))
        shift++;
    return (trn_fine_lattice){shift,
                              {(heights->width - 1) << shift, (heights->height - 1) << shift},
                              {map->spacing_x / (1 << shift), map->spacing_z / (1 << shift)}};
}

static inline bool trn_fine_rect_is_empty(trn_fine_rect rect)
{
    return rect.x1 < rect.x0 || rect.z1 < rect.z0;
}

static inline trn_fine_rect trn_fine_overlap(trn_fine_rect a, trn_fine_rect b)
{
    return (trn_fine_rect){trn_most(a.x0, b.x0), trn_most(a.z0, b.z0), trn_least(a.x1, b.x1),
                           trn_least(a.z1, b.z1)};
}

static inline bool trn_fine_rects_meet(trn_fine_rect a, trn_fine_rect b)
{
    return !trn_fine_rect_is_empty(trn_fine_overlap(a, b));
}

/* If either is empty, it must be TRN_NO_FINE_RECT. */
static inline trn_fine_rect trn_fine_union(trn_fine_rect a, trn_fine_rect b)
{
    return (trn_fine_rect){trn_least(a.x0, b.x0), trn_least(a.z0, b.z0), trn_most(a.x1, b.x1),
                           trn_most(a.z1, b.z1)};
}

static inline trn_fine_rect trn_fine_grow(trn_fine_rect rect, int32_t margin)
{
    return (trn_fine_rect){rect.x0 - margin, rect.z0 - margin, rect.x1 + margin, rect.z1 + margin};
}

static inline trn_fine_rect trn_fine_whole(const trn_fine_lattice *lattice)
{
    return (trn_fine_rect){0, 0, lattice->last[0], lattice->last[1]};
}

/* The square of 1 << shift points a side that is the x-th along x and the z-th along z. */
static inline trn_fine_rect trn_fine_square(int32_t x, int32_t z, int32_t shift)
{
    const int32_t rest = (int32_t)((1U << shift) - 1);
    return (trn_fine_rect){x << shift, z << shift, (x << shift) + rest, (z << shift) + rest};
}

/* The x and z of those squares that hold any of a rectangle. */
static inline trn_fine_rect trn_fine_squares_of(trn_fine_rect rect, int32_t shift)
{
    return trn_fine_rect_is_empty(rect) ? TRN_NO_FINE_RECT
                                        : (trn_fine_rect){rect.x0 >> shift, rect.z0 >> shift,
                                                          rect.x1 >> shift, rect.z1 >> shift};
}

/* The points of the map that lie in an area. */
static inline trn_fine_rect trn_fine_points_in(const trn_fine_lattice *lattice, terrain_area area)
{
    const double *step = lattice->step;
    const int32_t *last = lattice->last;
    return (trn_fine_rect){(int32_t)ceil(trn_fclamp(area.x0 / step[0], 0, last[0] + 1.0)),
                           (int32_t)ceil(trn_fclamp(area.z0 / step[1], 0, last[1] + 1.0)),
                           (int32_t)floor(trn_fclamp(area.x1 / step[0], -1, last[0])),
                           (int32_t)floor(trn_fclamp(area.z1 / step[1], -1, last[1]))};
}

/* The fewest samples of the map that surround a rectangle that is on it, and not empty. */
static inline terrain_rect trn_samples_round(const trn_fine_lattice *lattice, trn_fine_rect rect)
{
    const int32_t column = rect.x0 >> lattice->shift, row = rect.z0 >> lattice->shift;
    return (terrain_rect){column, row, trn_level_sample(rect.x1, lattice->shift) + 1 - column,
                          trn_level_sample(rect.z1, lattice->shift) + 1 - row};
}

static inline trn_fine_rect trn_fine_rect_of(const trn_fine_lattice *lattice, terrain_rect samples)
{
    return (trn_fine_rect){samples.column << lattice->shift, samples.row << lattice->shift,
                           (samples.column + samples.width - 1) << lattice->shift,
                           (samples.row + samples.height - 1) << lattice->shift};
}

/* Where a point's word is in its page. */
static inline int32_t trn_fine_word_index(int32_t x, int32_t z)
{
    return (z & (TRN_FINE_PAGE_SIDE - 1)) * TRN_FINE_PAGE_SIDE + (x & (TRN_FINE_PAGE_SIDE - 1));
}

#endif
