#include "unit/scatter/found_plants.h"

static int compare_ids(const void *first, const void *second)
{
    const uint64_t a = ((const terrain_plant *)first)->id, b = ((const terrain_plant *)second)->id;
    return (a > b) - (a < b);
}

size_t count_plants(terrain_world *world, terrain_area area, uint32_t kinds)
{
    size_t count = 0;
    assert_int_equal(terrain_plants_in_area(world, area, kinds, TERRAIN_WAIT, NULL, 0, &count),
                     TERRAIN_GROUND);
    return count;
}

found_plants find_plants(terrain_world *world, terrain_area area, uint32_t kinds)
{
    const size_t count = count_plants(world, area, kinds);
    found_plants found = {calloc(count + 1, sizeof(terrain_plant)), 0};
    assert_int_equal(
        terrain_plants_in_area(world, area, kinds, TERRAIN_WAIT, found.plants, count, &found.count),
        TERRAIN_GROUND);
    assert_int_equal(found.count, count);
    qsort(found.plants, count, sizeof *found.plants, compare_ids);
    return found;
}

const terrain_plant *find_same(found_plants among, const terrain_plant *plant)
{
    return bsearch(plant, among.plants, among.count, sizeof *plant, compare_ids);
}

uint64_t hash_plants(terrain_world *world, terrain_area area, uint32_t kinds)
{
    const found_plants found = find_plants(world, area, kinds);
    const uint8_t *bytes = (const uint8_t *)found.plants;
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < found.count; i++)
        for (size_t k = 0; k < offsetof(terrain_plant, kind) + sizeof(int32_t); k++)
            hash = (hash ^ bytes[i * sizeof(terrain_plant) + k]) * 0x100000001B3U;
    free(found.plants);
    return hash;
}
