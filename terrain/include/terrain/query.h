/* Questions about the ground, from any thread, with no graphics and no camera. The answers are for
 * the surface as it is drawn at full detail: smoothed, displaced, scaled and edited. */
#ifndef TERRAIN_QUERY_H
#define TERRAIN_QUERY_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum terrain_answer {
    TERRAIN_GROUND = 0,
    TERRAIN_HOLE = 1,       /* The nearest sample is void. */
    TERRAIN_OUTSIDE = 2,    /* The point is off the map. */
    TERRAIN_NOT_LOADED = 3, /* An estimate from coarser data. The exact data is on its way. */
    TERRAIN_UNREADABLE = 4, /* An estimate from coarser data. Reading the exact data failed. */
    TERRAIN_MISS = 5,       /* The cast does not cross the surface. */
    TERRAIN_INVALID = 6,    /* An argument makes no sense: it is NULL, or not finite. */
    TERRAIN_ANSWER_32_BITS = 0x7FFFFFFF
} terrain_answer;

typedef enum terrain_wait {
    TERRAIN_NO_WAIT = 0, /* Never touch storage. */
    TERRAIN_WAIT = 1,    /* Wait for what is missing, unless the hooks say never_wait. */
    TERRAIN_WAIT_32_BITS = 0x7FFFFFFF
} terrain_wait;

/* `height` and the unit `normal` are optional. With no ground to give, they are 0 and up. */
TERRAIN_API terrain_answer terrain_height_at(terrain_world *world, double x, double z,
                                             terrain_wait wait, float *height, float normal[3]);

/* The same for `count` pairs {x, z}, and much faster. Each output array is optional; `answers`
 * gets a terrain_answer a point. Returns how many were ground. */
TERRAIN_API size_t terrain_heights_at(terrain_world *world, const double *xz, size_t count,
                                      terrain_wait wait, float *heights, float *normals,
                                      uint8_t *answers);

/* Only ever written by terrain, so it needs no initialising. */
typedef struct terrain_hit {
    double position[3];
    double distance; /* Metres from the start. */
    float normal[3];
    int32_t layer; /* The number of the strongest layer there, from 1; 0 with no hit. */
} terrain_hit;

/* The first place where a ray crosses the surface, from above or from below. It passes through
 * holes. `direction` has any length but 0; `max_distance` may be infinite. `hit` is optional; with
 * no hit, its distance is infinite. An estimate may be of a hit or of a miss. */
TERRAIN_API terrain_answer terrain_cast_ray(terrain_world *world, const double origin[3],
                                            const double direction[3], double max_distance,
                                            terrain_wait wait, terrain_hit *hit);
/* A segment of no length misses. */
TERRAIN_API terrain_answer terrain_cast_segment(terrain_world *world, const double from[3],
                                                const double to[3], terrain_wait wait,
                                                terrain_hit *hit);

/* A regular grid of heights, ready for a physics engine. */
typedef struct terrain_heightfield {
    size_t size;
    double x, z;           /* The north-west point. */
    double step_x, step_z; /* Metres. Default: the map's spacing. */
    int32_t width, height; /* Points. */
    float *heights;        /* Filled row by row. Points off the map repeat the rim's height. */
    uint8_t *holes;        /* Optional: 1 in a hole or off the map, else 0. */
} terrain_heightfield;

/* TERRAIN_GROUND if every height is exact, TERRAIN_INVALID if `field` makes no sense, else why
 * some heights are estimates. */
TERRAIN_API terrain_answer terrain_read_heightfield(terrain_world *world,
                                                    const terrain_heightfield *field,
                                                    terrain_wait wait);

/* The stored samples of a rectangle inside the map, row by row: with what
 * terrain_write_samples has written, but not scaled or displaced. `holes` is optional. Waits for
 * storage. */
TERRAIN_API bool terrain_read_samples(terrain_world *world, terrain_rect rect, float *heights,
                                      uint8_t *holes, terrain_error *error);
/* The same, with what brushes and shapes have done at each sample, for exporting. Writing these
 * back would apply a brush twice. */
TERRAIN_API bool terrain_read_shaped_samples(terrain_world *world, terrain_rect rect,
                                             float *heights, uint8_t *holes, terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
