/* Several methods on one map and its views: their errors, their equal settings and their times. */
#ifndef BENCH_SECTIONS_CONTEST_H
#define BENCH_SECTIONS_CONTEST_H

#include "bench/methods/whole_map.h"
#include "bench/sections/view_errors.h"

typedef enum family {
    FAMILY_TESSELLATION,
    FAMILY_VERTEX,
    FAMILY_GRID,
    FAMILY_QUADTREE,
    FAMILY_FLOOR,
    FAMILIES
} family;

typedef enum shading {
    SHADING_PIXEL,
    SHADING_VERTEX,
    SHADINGS
} shading;

enum {
    ENTRANTS = SHADINGS * FAMILIES
};
#define ENTRANT(shaded, kind) ((size_t)(shaded)*FAMILIES + (size_t)(kind))

extern const char *const family_names[FAMILIES];
extern const char *const shading_names[SHADINGS];

typedef struct score {
    double pixels; /* The setting. */
    double triangles, error, max_error;
    double gpu_ms, cpu_ms, gpu_mib, ram_mib;
    double coverage;
    double culled_pixels; /* Changed by skipping hidden ground; NaN if none is skipped. */
} score;

typedef struct entrant {
    method *method; /* NULL if it was not chosen. */
    char name[32];
    double pixels;
    view_error errors[MAX_VIEWS];
    score views[MAX_VIEWS];
    score overall; /* Means, but for the maxima of `max_error`, memory and `culled_pixels`. */
} entrant;

typedef struct contest {
    bench *bench;
    view_meters meters;
    whole_map map;
    entrant entrants[ENTRANTS];
    entrant *chosen[ENTRANTS]; /* Those with a method. */
    size_t count;
    bool warm;
} contest;

contest *contest_create(bench *owner);
void contest_destroy(contest *self);

/* Gives each baseline its cheapest setting whose mean error is no worse than terrain's. */
void contest_equalise(contest *self);
/* Scores every entrant at `factor` times its setting. */
void contest_run(contest *self, double factor, int32_t rounds);

#endif
