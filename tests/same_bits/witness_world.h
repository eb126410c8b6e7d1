/* A small island in the far corner of the largest map, where indices pass 32 bits. It has voids,
 * imagery and a splat map, and gets an edit of every kind. */
#ifndef TESTS_SAME_BITS_WITNESS_WORLD_H
#define TESTS_SAME_BITS_WITNESS_WORLD_H

#include <terrain/terrain.h>

/* The part of the island that has the voids and the edits. */
terrain_area witness_area(void);

bool witness_configure(terrain_settings *settings, terrain_error *error);
bool witness_bake(const char *path, const terrain_settings *settings, terrain_error *error);
bool witness_edit(terrain_world *world, terrain_error *error);

#endif
