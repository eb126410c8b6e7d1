/* Apart from map.c, so that a program can use it without the importer's libraries. */
#include "common/map.h"

#include "common/command_line.h"
#include "common/console.h"
#include "system/fail.h"

static const char prefix[] = "generated:";

enum {
    DEFAULT_SEED = 1
};

bool map_is_generated(const map_desc *desc)
{
    for (size_t i = 0; i < desc->path_count; i++)
        if (strncmp(desc->paths[i], prefix, sizeof prefix - 1) == 0)
            return true;
    return false;
}

terrain_generator *map_create_generator(const map_desc *desc, terrain_source *source,
                                        terrain_error *error)
{
    if (desc->path_count > 1) {
        demo_set_error(error, TERRAIN_ERROR_ARGUMENT,
                       "A generated map cannot be part of a mosaic.");
        return NULL;
    }
    const char *text = desc->paths[0] + sizeof prefix - 1;
    double numbers[2] = {0, DEFAULT_SEED};
    if (command_line_numbers(text, numbers, strchr(text, ',') ? 2 : 1) &&
        command_line_is_whole(numbers[0], 1, TERRAIN_MAX_SIDE) &&
        command_line_is_whole(numbers[1], 0, UINT32_MAX))
        return terrain_generator_create((int32_t)numbers[0], (uint32_t)numbers[1], console_hooks(),
                                        source, error);
    demo_set_error(error, TERRAIN_ERROR_ARGUMENT,
                   "%s is not generated:SIDE[,SEED], with a side from 1 to %d and a seed from 0 to "
                   "4294967295.",
                   desc->paths[0], TERRAIN_MAX_SIDE);
    return NULL;
}
