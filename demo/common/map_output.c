#include "common/map_output.h"

#include "system/fail.h"

/* Finds a setting whose value is a path to the file at `path`, and gives that setting's name. */
static bool find_setting_for(const char *path, const terrain_settings *settings, char *name,
                             size_t capacity)
{
    terrain_file_status file;
    if (!terrain_file_get_status(path, &file, NULL))
        return false;
    for (size_t i = 0; terrain_settings_name(settings, i, name, capacity) > 0; i++) {
        char value[TERRAIN_PATH_BYTES];
        terrain_file_status named;
        if (terrain_settings_get(settings, name, value, sizeof value) > 0 &&
            terrain_file_get_status(value, &named, NULL) &&
            memcmp(named.identity, file.identity, sizeof file.identity) == 0)
            return true;
    }
    return false;
}

terrain_output *map_output_open(const char *path, terrain_file_kind kind, terrain_world *world,
                                const terrain_settings *settings, terrain_error *error)
{
    char name[128];
    if (find_setting_for(path, settings, name, sizeof name)) {
        demo_set_error(error, TERRAIN_ERROR_IO,
                       "Will not replace %s: %s is read from it. Choose another name.", path, name);
        return NULL;
    }
    TERRAIN_DECLARE(terrain_world_info, info);
    if (!terrain_world_get_info(world, &info, error))
        return NULL;
    TERRAIN_DECLARE(terrain_output_desc, desc);
    desc.path = path;
    desc.kind = kind;
    desc.inputs = info.inputs;
    desc.input_count = info.input_count;
    return terrain_output_open(&desc, error);
}
