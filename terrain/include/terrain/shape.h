/* Shapes: roads, river beds and pads. Each is kept as its description and laid over the sculpted
 * ground, so moving or removing one gives back exactly what was there. Places and heights are
 * metres as queries give them. edit.h has the rules for every edit. */
#ifndef TERRAIN_SHAPE_H
#define TERRAIN_SHAPE_H

#include "edit.h"

#define TERRAIN_MAX_PATH_POINTS 4000
#define TERRAIN_MAX_PAD_POINTS 256

#ifdef __cplusplus
extern "C" {
#endif

typedef enum terrain_shape_kind {
    TERRAIN_SHAPE_ROAD = 0,  /* A smooth curve through 2 points or more. */
    TERRAIN_SHAPE_RIVER = 1, /* The same, but never uphill from its first point to its last. */
    TERRAIN_SHAPE_PAD = 2,   /* An outline of 3 or more, level at the mean of their heights. */
    TERRAIN_SHAPE_32_BITS = 0x7FFFFFFF
} terrain_shape_kind;

typedef struct terrain_shape_point {
    double x, y, z; /* A y of NaN takes the height that the ground has there without this shape. */
} terrain_shape_point;

typedef struct terrain_shape {
    size_t size;
    terrain_shape_kind kind;
    const terrain_shape_point *points; /* Copied. */
    size_t point_count;

    double shoulder; /* Metres at each side over which it eases into the ground: 0 to 500. */

    /* A pad has none of these four. */
    double width;   /* Metres, above 0 and up to 500. */
    double depth;   /* Metres by which the middle lies under the edges. */
    double banking; /* Rise over run across a bend of 50 m radius or less: 0 to 1. */
    /* Rise over run along the middle, or 0 for no limit. Points move up or down to meet it. */
    double max_gradient;

    int32_t layer;      /* Painted over it, from 1 to 32, or 0 for none. */
    float quiet_relief; /* The share of the layers' relief that it takes away: 0 to 1. */
    bool keep_plants;   /* Default: it clears them. */
} terrain_shape;

/* Returns the new shape's id, which lasts through undoing and saving, or 0 on failure. Where
 * shapes cross, the one with the greater id lies on top. */
TERRAIN_API uint32_t terrain_add_shape(terrain_world *world, const terrain_shape *shape,
                                       terrain_error *error);
/* Costs by the stretch that changes, so call it for each step of a drag. */
TERRAIN_API bool terrain_change_shape(terrain_world *world, uint32_t id, const terrain_shape *shape,
                                      terrain_error *error);
TERRAIN_API bool terrain_remove_shape(terrain_world *world, uint32_t id, terrain_error *error);

/* Gives up to `capacity` ids, in ascending order, and returns how many shapes there are. */
TERRAIN_API size_t terrain_list_shapes(terrain_world *world, uint32_t *ids, size_t capacity);
/* Fills `shape`, and `points` with up to `capacity` of its `point_count` points, none with a y of
 * NaN. `shape->points` is `points` if they all fit, and else NULL. */
TERRAIN_API bool terrain_get_shape(terrain_world *world, uint32_t id, terrain_shape *shape,
                                   terrain_shape_point *points, size_t capacity,
                                   terrain_error *error);
/* The line that a shape really follows, for drawing it or driving along it: the middle of a path
 * in steps of at most 8 m, or a pad's corners. Gives up to `capacity` points, and returns how many
 * there are: 0 if there is no such shape. */
TERRAIN_API size_t terrain_trace_shape(terrain_world *world, uint32_t id,
                                       terrain_shape_point *points, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
