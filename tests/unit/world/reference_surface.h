/* The surface of docs/queries.md, written plainly over whole arrays, to judge queries by. */
#ifndef TESTS_UNIT_WORLD_REFERENCE_SURFACE_H
#define TESTS_UNIT_WORLD_REFERENCE_SURFACE_H

#include "unit/world/test_worlds.h"

typedef struct reference {
    test_map heights, voids;
    double spacing_x, spacing_z, extent_x, extent_z;
    trn_surface_values values;
    trn_detail detail;
} reference;

/* Good until the world's samples, settings or detail change. */
reference reference_of(terrain_world *world);
void reference_free(reference *surface);

bool reference_covers(const reference *surface, double x, double z);
double reference_height(const reference *surface, double x, double z);
bool reference_hole(const reference *surface, double x, double z);

/* Settings that between them take every path through the surface function. */
enum {
    SURFACE_KINDS = 7
};
extern const char *const surface_kinds[SURFACE_KINDS];

/* Rough ground with a hole, a spike and a cliff, on cells that are not square. */
terrain_world *make_awkward_world(int32_t width, int32_t height);

#endif
