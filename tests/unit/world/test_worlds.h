/* Worlds for tests. Each call fails the running test if it cannot do its job. */
#ifndef TESTS_UNIT_WORLD_TEST_WORLDS_H
#define TESTS_UNIT_WORLD_TEST_WORLDS_H

#include <math.h>
#include <stdlib.h>

#include <terrain/edit.h>
#include <terrain/query.h>

#include "stream/level_lattice.h"
#include "support/faults.h"
#include "support/random.h"
#include "unit/store/maps.h"
#include "world/for_renderers.h"

#define SMALLEST_BUDGET "[streaming]\nram_mb = 8\n"

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double got_ = (value), expected_ = (expected);                                       \
        if (!(fabs(got_ - expected_) <= (tolerance)))                                              \
            fail_msg("%s is %.12g, not %.12g.", #value, got_, expected_);                          \
    } while (0)

/* `settings` is the text of a settings file. `hooks` may be NULL. */
terrain_world *make_world(const terrain_source *source, const char *settings,
                          const terrain_hooks *hooks);
terrain_world *make_array_world(const test_map *map, const char *settings);
void configure(terrain_world *world, const char *settings);
terrain_world_info info_of(terrain_world *world);

/* Writes one height, or if it is NaN a hole, over a rectangle. */
void fill_rect(terrain_world *world, terrain_rect rect, float height);
/* All of a world's samples, with NaN for holes if `voids`. Free `heights` with free. */
test_map samples_of(terrain_world *world, bool voids);
void assert_same_samples(terrain_world *a, terrain_world *b);

trn_tile_state state_of(terrain_world *world, trn_tile_key key);
/* Loads the tile if need be. */
void copy_tile(terrain_world *world, trn_tile_key key, trn_tile *copy);

void nap(void);
/* Returns when no tile is pending. */
void settle(terrain_world *world);

#endif
