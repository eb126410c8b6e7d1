/* Brushes: edits on a grid of 25 cm or finer, whatever the map's cells, up to cells of 64 m.
 * Places and heights are metres as queries give them. edit.h has the rules for every edit. */
#ifndef TERRAIN_BRUSH_H
#define TERRAIN_BRUSH_H

#include "edit.h"

/* The greatest radii, in steps of the fine grid (see terrain_edit_info). Above the first, the four
 * brushes that change heights move the map's own samples, and may cover 2,048 cells. */
#define TERRAIN_FINE_SCULPT_RADIUS 512
#define TERRAIN_MAX_PAINT_RADIUS 2048

#ifdef __cplusplus
extern "C" {
#endif

/* For the first two, `strength` is metres, of either sign. For the others it is how far one dab
 * goes towards its aim, from 0 to 1. */
typedef enum terrain_brush_kind {
    TERRAIN_BRUSH_RAISE = 0,   /* A negative strength lowers. */
    TERRAIN_BRUSH_STAMP = 1,   /* Raises by `picture`, which it needs, over its whole square. */
    TERRAIN_BRUSH_SMOOTH = 2,  /* Evens out what is smaller than about half of the radius. */
    TERRAIN_BRUSH_FLATTEN = 3, /* Towards `height`. */
    TERRAIN_BRUSH_HOLE = 4,    /* Cuts wherever the dab has a half or more of its full effect. */
    TERRAIN_BRUSH_PAINT = 5,   /* Covers the ground with `layer`. */
    TERRAIN_BRUSH_TINT = 6,    /* Multiplies the ground's colour by `colour`, as a scorch does. */
    TERRAIN_BRUSH_PLANTS = 7,  /* Towards `density`. */
    TERRAIN_BRUSH_32_BITS = 0x7FFFFFFF
} terrain_brush_kind;

typedef struct terrain_brush {
    size_t size;
    terrain_brush_kind kind;
    /* Takes away what brushes of this kind have left on the fine grid, with a strength from 0 to
     * 1. The first four count as one kind. */
    bool erase;
    double radius;
    /* The outer share of the radius over which the effect eases to nothing: from 0, a hard edge,
     * to 1, a bell. */
    double falloff;
    double strength;

    double height;
    int32_t layer;   /* From 1 to 32, as in the settings. */
    float colour[3]; /* sRGB, from 0 to 1. */
    float density;   /* Times what would grow there: from 0 to 4. */

    /* Scales the effect of any kind. It is laid over the square round the dab, north row first,
     * and turned clockwise, seen from above, by `angle` radians. It is not kept, and a value that
     * is not finite counts as 0. */
    const float *picture;
    int32_t picture_width, picture_height; /* From 1 to 16384. */
    double angle;
} terrain_brush;

/* One touch of the brush, centred on (x, z). What is off the map is left out. Heights are sculpted
 * under any road or pad, and show when that is removed. */
TERRAIN_API bool terrain_dab(terrain_world *world, const terrain_brush *brush, double x, double z,
                             terrain_error *error);

/* Removes one plant for good, as when a tree is felled. (x, z) is where it stands. */
TERRAIN_API bool terrain_remove_plant(terrain_world *world, uint64_t id, double x, double z,
                                      terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
