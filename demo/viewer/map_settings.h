/* The settings that describe one map, such as its cell size. They are kept apart from the settings
 * file, in a file for each map in the user's data folder, so that no other map is read with them.
 */
#ifndef DEMO_VIEWER_MAP_SETTINGS_H
#define DEMO_VIEWER_MAP_SETTINGS_H

#include <terrain/settings.h>

#include "viewer/paths.h"

/* Tells maps apart, by where their files are. */
typedef uint64_t map_key;

enum {
    GENERATED_MAP_KEY = 0 /* They all have the same kind of heights, so they count as one map. */
};

map_key map_key_of(const path_list *paths);
/* The same, but each generated map has its own. */
map_key map_key_of_ground(const path_list *paths);

typedef enum map_scope {
    MAP_SCOPE_IMPORT,            /* [import]. */
    MAP_SCOPE_IMPORT_AND_HEIGHTS /* Also the heights' scale and bias, and the sea level. */
} map_scope;

typedef struct setting_name {
    char text[128];
    size_t next;
} setting_name;

/* Visit them with: for (setting_name name = {0}; map_settings_next(settings, scope, &name);) */
bool map_settings_next(const terrain_settings *settings, map_scope scope, setting_name *name);
bool map_settings_equal(const terrain_settings *a, const terrain_settings *b, map_scope scope);
void map_settings_copy(terrain_settings *to, const terrain_settings *from, map_scope scope);

/* New settings: what was last remembered for the map, and the defaults for the rest. */
terrain_settings *map_settings_recall(map_key map, terrain_error *error);
/* Writes no file if there is nothing new to remember. */
bool map_settings_remember(map_key map, const terrain_settings *settings, map_scope scope,
                           terrain_error *error);

/* For any one setting. */
bool setting_equal(const terrain_settings *a, const terrain_settings *b, const char *name);
void setting_copy(terrain_settings *to, const terrain_settings *from, const char *name);

#endif
