/* The error of a method's settled mesh in each view. */
#ifndef BENCH_SECTIONS_VIEW_ERRORS_H
#define BENCH_SECTIONS_VIEW_ERRORS_H

#include "bench/bench.h"
#include "support/mesh_error.h"

typedef struct view_meters {
    surface_grid samples;
    size_t view_count;
    terrain_camera cameras[MAX_VIEWS];
    mesh_error *meters[MAX_VIEWS];
} view_meters;

typedef struct view_error {
    mesh_error_result found;
    /* The method skips hidden ground, so its error, but not its triangles, is of the whole mesh. */
    bool skips_ground;
} view_error;

/* They must stay in place. */
void view_meters_create(view_meters *self, const bench *owner);
void view_meters_destroy(view_meters *self);
/* Gives up, citing `name`, if the mesh does not cover the map. */
void view_meters_measure(view_meters *self, method *drawn, const char *name,
                         view_error errors[MAX_VIEWS]);

#endif
