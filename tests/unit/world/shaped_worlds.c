#include "unit/world/shaped_worlds.h"

terrain_world *hilly_world(int32_t side, double spacing, const char *settings,
                           const terrain_hooks *hooks)
{
    const test_map map = flat_map(side, side);
    test_random random = {11};
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++)
            *map_at(&map, column, row) =
                (float)(900 + 25 * sin(column * spacing / 70) * cos(row * spacing / 90) +
                        spacing * random_between(&random, -0.1, 0.1));
    terrain_source source = array_source(&map);
    source.spacing_x = source.spacing_z = spacing;
    terrain_world *world = make_world(&source, settings, hooks);
    free(map.heights);
    return world;
}

void dab(terrain_world *world, terrain_brush brush, double x, double z)
{
    terrain_error error;
    assert_ok(terrain_dab(world, &brush, x, z, &error), error);
}

uint32_t add_shape(terrain_world *world, terrain_shape shape)
{
    terrain_error error;
    const uint32_t id = terrain_add_shape(world, &shape, &error);
    assert_ok(id, error);
    return id;
}

double y_at(terrain_world *world, double x, double z)
{
    float y;
    assert_in_range(terrain_height_at(world, x, z, TERRAIN_WAIT, &y, NULL), TERRAIN_GROUND,
                    TERRAIN_HOLE);
    return y;
}

terrain_edit_info edit_info_of(terrain_world *world)
{
    terrain_error error;
    TERRAIN_DECLARE(terrain_edit_info, info);
    assert_ok(terrain_get_edit_info(world, &info, &error), error);
    return info;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    return hash;
}

uint64_t hash_ground(terrain_world *world, terrain_area area)
{
    enum {
        SIDE = 101
    };
    static float heights[SIDE * SIDE];
    static uint8_t holes[SIDE * SIDE];
    const terrain_heightfield field = {sizeof field,
                                       area.x0,
                                       area.z0,
                                       (area.x1 - area.x0) / (SIDE - 1),
                                       (area.z1 - area.z0) / (SIDE - 1),
                                       SIDE,
                                       SIDE,
                                       heights,
                                       holes};
    assert_int_equal(terrain_read_heightfield(world, &field, TERRAIN_WAIT), TERRAIN_GROUND);
    return hash_bytes(hash_bytes(1, heights, sizeof heights), holes, sizeof holes);
}

uint64_t hash_edits(terrain_world *world)
{
    terrain_error error;
    terrain_bytes saved;
    assert_ok(terrain_save_edits_to_memory(world, &saved, &error), error);
    const uint64_t hash = hash_bytes(1, saved.data, saved.length);
    terrain_free_bytes(world, &saved);
    return hash;
}
