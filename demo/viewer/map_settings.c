#include "viewer/map_settings.h"

#include "common/command_line.h"
#include "common/map.h"
#include "system/fail.h"
#include "viewer/places.h"

#include <SDL_stdinc.h>
#include <terrain/file.h>

/* FNV-1a, by Fowler, Noll and Vo. */
static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3;
    /* Without this, sums over tiles whose names differ only at the end would often be equal. */
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
}

map_key map_key_of(const path_list *paths)
{
    const map_desc desc = {.paths = path_list_items(paths), .path_count = paths->count};
    if (map_is_generated(&desc))
        return GENERATED_MAP_KEY;
    if (map_is_url(&desc))
        return map_url_identity(desc.paths[0]);
    /* A sum, since files that are dropped together come in any order. */
    map_key key = 0;
    for (size_t i = 0; i < paths->count; i++) {
        char full[TERRAIN_PATH_BYTES];
        key += hash_text(terrain_file_resolve(desc.paths[i], full, NULL) ? full : desc.paths[i]);
    }
    return key;
}

map_key map_key_of_ground(const path_list *paths)
{
    const map_key key = map_key_of(paths);
    return key == GENERATED_MAP_KEY ? hash_text(paths->paths[0]) : key;
}

static bool is_in_scope(const char *name, map_scope scope)
{
    return strncmp(name, "import.", strlen("import.")) == 0 ||
           (scope == MAP_SCOPE_IMPORT_AND_HEIGHTS &&
            (strcmp(name, "surface.height_scale") == 0 ||
             strcmp(name, "surface.height_bias") == 0 || strcmp(name, "scene.sea_level") == 0));
}

bool map_settings_next(const terrain_settings *settings, map_scope scope, setting_name *name)
{
    while (terrain_settings_name(settings, name->next++, name->text, sizeof name->text) > 0)
        if (is_in_scope(name->text, scope))
            return true;
    return false;
}

bool setting_equal(const terrain_settings *a, const terrain_settings *b, const char *name)
{
    char in_a[TERRAIN_PATH_BYTES], in_b[TERRAIN_PATH_BYTES];
    terrain_settings_get(a, name, in_a, sizeof in_a);
    terrain_settings_get(b, name, in_b, sizeof in_b);
    return strcmp(in_a, in_b) == 0;
}

void setting_copy(terrain_settings *to, const terrain_settings *from, const char *name)
{
    char value[TERRAIN_PATH_BYTES];
    terrain_settings_get(from, name, value, sizeof value);
    terrain_settings_set(to, name, value, NULL);
}

bool map_settings_equal(const terrain_settings *a, const terrain_settings *b, map_scope scope)
{
    for (setting_name name = {0}; map_settings_next(a, scope, &name);)
        if (!setting_equal(a, b, name.text))
            return false;
    return true;
}

void map_settings_copy(terrain_settings *to, const terrain_settings *from, map_scope scope)
{
    for (setting_name name = {0}; map_settings_next(from, scope, &name);)
        setting_copy(to, from, name.text);
}

terrain_settings *map_settings_recall(map_key map, terrain_error *error)
{
    char *path = places_map_settings(map);
    const command_line line = {.config = places_exists(path) ? path : NULL};
    terrain_settings *settings = command_line_settings(&line, error);
    SDL_free(path);
    return settings;
}

bool map_settings_remember(map_key map, const terrain_settings *settings, map_scope scope,
                           terrain_error *error)
{
    terrain_settings *kept = map_settings_recall(map, error);
    bool remembered = kept && map_settings_equal(kept, settings, scope);
    if (kept && !remembered) {
        char *path = places_map_settings(map);
        map_settings_copy(kept, settings, scope);
        remembered = path ? terrain_settings_save(kept, path, error)
                          : DEMO_FAIL(error, TERRAIN_ERROR_IO,
                                      "There is no data folder to keep this map's settings in.");
        SDL_free(path);
    }
    terrain_settings_destroy(kept);
    return remembered;
}
