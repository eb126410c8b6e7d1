/* The settings in force: the defaults, then what is remembered for the map, then the file, then
 * --set, then what keys and the panel have changed. What the file and --set say about a map counts
 * only for the map that they were given with. */
#ifndef DEMO_VIEWER_TUNING_H
#define DEMO_VIEWER_TUNING_H

#include "common/command_line.h"
#include "viewer/bindings.h"
#include "viewer/map_settings.h"
#include "viewer/watch.h"

/* Puts settings to use, or refuses them. */
typedef bool (*tuning_apply_fn)(void *user, const terrain_settings *settings, terrain_error *error);

typedef struct tuning_desc {
    const command_line *line; /* Borrowed. */
    bool file_is_default;     /* The user did not choose it, so it is for every map. */
    map_key map;
    tuning_apply_fn apply;
    void *user;
} tuning_desc;

typedef struct tuning {
    tuning_desc desc; /* Its map is the one on screen. */
    watch file;
    /* The maps that the file and --set were given with. Those of a generated map pass on to the
     * first map that is opened from files. */
    map_key map_of_file, map_of_line;
    terrain_settings *from_file; /* The defaults and the file alone. */
    terrain_settings *loaded;    /* All but the changes by keys and the panel. */
    terrain_settings *current;
} tuning;

/* Stop it even if this fails. */
bool tuning_start(tuning *self, const tuning_desc *desc, terrain_error *error);
void tuning_stop(tuning *self);

/* A failure of these three leaves the last good settings in force. */
/* Reads the file again, or another in its place. What a key has changed stays, unless the file now
 * says something new about it. Anything new that it says about a map is about `map`. */
bool tuning_load(tuning *self, const char *path, map_key map, terrain_error *error);
bool tuning_press(tuning *self, const binding *key, bool backwards, const binding_context *context,
                  terrain_error *error);
bool tuning_set(tuning *self, const char *name, const char *value, terrain_error *error);

/* `path` becomes the file that is watched. What describes the map is remembered with the map, and
 * reaches the file only where the file already describes that map. */
bool tuning_save(tuning *self, const char *path, terrain_error *error);

/* Whether keys or the panel have changed what a save would keep. Debugging aids do not count. */
bool tuning_is_unsaved(const tuning *self);

/* New settings: those that would be in force with `map` on screen. */
terrain_settings *tuning_for_map(const tuning *self, map_key map, terrain_error *error);
/* Records that `map` is on screen, with the `settings` that tuning_for_map gave. */
void tuning_change_map(tuning *self, map_key map, const terrain_settings *settings);

/* Whether a setting counts only when a map is opened, and whether the two differ in such a one. */
bool tuning_is_for_opening(const char *name);
bool tuning_needs_reopening(const terrain_settings *a, const terrain_settings *b);

#endif
