/* Short forms of the area query. Each fails the running test if its answer is not exact. */
#ifndef TESTS_UNIT_SCATTER_FOUND_PLANTS_H
#define TESTS_UNIT_SCATTER_FOUND_PLANTS_H

#include <terrain/scatter.h>

#include "unit/world/shaped_worlds.h"

/* Settings for a kind that nothing thins out. More of its keys may follow. */
#define EVEN_KIND                                                                                  \
    "[plants]\ngrow = on\n[plant9]\ndensity = 0.05\nclumping = 0\nspacing = 0\nslope = 0, 90\n"
#define EVEN TERRAIN_KIND_BIT(9)

typedef struct found_plants {
    terrain_plant *plants; /* In the order of their ids. Free them with free. */
    size_t count;
} found_plants;

found_plants find_plants(terrain_world *world, terrain_area area, uint32_t kinds);
size_t count_plants(terrain_world *world, terrain_area area, uint32_t kinds);
/* The one with the same id, or NULL. */
const terrain_plant *find_same(found_plants among, const terrain_plant *plant);
/* Of all the bits of the plants. */
uint64_t hash_plants(terrain_world *world, terrain_area area, uint32_t kinds);

#endif
