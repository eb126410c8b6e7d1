/* Files that a program writes while it has a map open. */
#ifndef DEMO_COMMON_MAP_OUTPUT_H
#define DEMO_COMMON_MAP_OUTPUT_H

#include <terrain/file.h>
#include <terrain/world.h>

/* As terrain_output_open. It refuses to replace a file that the world was made from, or one that
 * the settings name, such as a layer's texture. */
terrain_output *map_output_open(const char *path, terrain_file_kind kind, terrain_world *world,
                                const terrain_settings *settings, terrain_error *error);

#endif
