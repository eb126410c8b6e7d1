/* In a file of its own, so that the shared importer can copy it without the rest of a world. */
#include "world/for_renderers.h"
#include "world/world_parts.h"

const trn_host *trn_world_host(const terrain_world *world)
{
    return &world->host;
}
