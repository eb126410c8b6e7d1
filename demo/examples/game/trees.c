#include "trees.h"

#include <math.h>

enum {
    CONIFERS = 2,
    BROADLEAVES = 3,
    MOST_TREES = 1024,
    MOST_IN_REACH = 8
};

static const double radius_by_height = 0.02, thickest = 1;

size_t trees_find_trunks(terrain_world *world, double x, double z, double reach, game_trunk *trunks,
                         size_t capacity)
{
    terrain_plant trees[MOST_TREES];
    size_t count = 0;
    terrain_plants_in_area(world, (terrain_area){x - reach, z - reach, x + reach, z + reach},
                           TERRAIN_KIND_BIT(CONIFERS) | TERRAIN_KIND_BIT(BROADLEAVES), TERRAIN_WAIT,
                           trees, MOST_TREES, &count);
    size_t written = 0;
    for (; written < count && written < capacity && written < MOST_TREES; written++) {
        const terrain_plant *tree = &trees[written];
        trunks[written] = (game_trunk){tree->position[0], tree->position[1], tree->position[2],
                                       radius_by_height * tree->scale, tree->scale};
    }
    return written;
}

void trees_push_out(terrain_world *world, double radius, double *x, double *z)
{
    game_trunk trunks[MOST_IN_REACH];
    const size_t count = trees_find_trunks(world, *x, *z, radius + thickest, trunks, MOST_IN_REACH);
    for (const game_trunk *trunk = trunks; trunk < trunks + count; trunk++) {
        const double east = *x - trunk->x, south = *z - trunk->z, least = radius + trunk->radius;
        const double distance = hypot(east, south);
        if (distance > 0 && distance < least) {
            *x = trunk->x + least * east / distance;
            *z = trunk->z + least * south / distance;
        }
    }
}
