/* The trees' trunks, as things to bump into. */
#ifndef GAME_TREES_H
#define GAME_TREES_H

#include <terrain/scatter.h>

typedef struct game_trunk {
    double x, y, z; /* Its foot. */
    double radius, height;
} game_trunk;

/* Those within `reach` of a place along both axes. Returns how many it wrote. */
size_t trees_find_trunks(terrain_world *world, double x, double z, double reach, game_trunk *trunks,
                         size_t capacity);
/* Moves a body of that radius out of any trunk, so that it slides round them. */
void trees_push_out(terrain_world *world, double radius, double *x, double *z);

#endif
