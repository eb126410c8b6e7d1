/* Short forms of the calls that shape a world. Each fails the running test if its call fails. */
#ifndef TESTS_UNIT_WORLD_SHAPED_WORLDS_H
#define TESTS_UNIT_WORLD_SHAPED_WORLDS_H

#include <terrain/brush.h>
#include <terrain/shape.h>

#include "unit/world/test_worlds.h"

#define BRUSH(...) ((terrain_brush){.size = sizeof(terrain_brush), __VA_ARGS__})
#define SHAPE(list, ...)                                                                           \
    ((terrain_shape){.size = sizeof(terrain_shape),                                                \
                     .points = (list),                                                             \
                     .point_count = TRN_COUNT(list),                                               \
                     __VA_ARGS__})

/* Rough hills of `side` samples a side, with slopes of up to about a half. `hooks` may be NULL. */
terrain_world *hilly_world(int32_t side, double spacing, const char *settings,
                           const terrain_hooks *hooks);

void dab(terrain_world *world, terrain_brush brush, double x, double z);
uint32_t add_shape(terrain_world *world, terrain_shape shape);
double y_at(terrain_world *world, double x, double z);
terrain_edit_info edit_info_of(terrain_world *world);

/* Of the bits of many heights and holes in an area. */
uint64_t hash_ground(terrain_world *world, terrain_area area);
/* Of what a save would hold. */
uint64_t hash_edits(terrain_world *world);

#endif
