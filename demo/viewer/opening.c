#include "viewer/opening.h"

#include "system/fail.h"
#include "system/platform.h"

#include <terrain/file.h>

opening *opening_create(const path_list *paths, const tuning *settings, terrain_error *error)
{
    opening *self = SDL_calloc(1, sizeof *self);
    if (!self) {
        demo_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory to open a map.");
        return NULL;
    }
    self->key = map_key_of(paths);
    self->settings = tuning_for_map(settings, self->key, error);
    if (!self->settings ||
        !path_list_add(&self->paths, path_list_items(paths), paths->count, error)) {
        opening_destroy(self);
        return NULL;
    }
    path_list_name(paths, self->name, sizeof self->name);
    return self;
}

static bool note_progress(void *user, double fraction)
{
    opening *self = user;
    self->fraction = fraction;
    return !self->cancelled;
}

static int open_map(void *user)
{
    opening *self = user;
    char cache_folder[TERRAIN_PATH_BYTES];
    const bool has_cache = platform_cache_folder("", cache_folder, sizeof cache_folder);
    TERRAIN_INIT(&self->report);
    const map_desc desc = {.paths = path_list_items(&self->paths),
                           .path_count = self->paths.count,
                           .settings = self->settings,
                           .edits = self->edits,
                           .cache_folder = has_cache ? cache_folder : NULL,
                           .http = self->http,
                           .report = &self->report,
                           .progress = note_progress,
                           .progress_user = self};
    map_open(&self->map, &desc, &self->error);
    self->finished = true;
    return 0;
}

void opening_start(opening *self)
{
    /* The default stack is far smaller than a main thread's on some systems. */
    self->thread = SDL_CreateThreadWithStackSize(open_map, "opening", (size_t)8 << 20, self);
    if (!self->thread) {
        demo_set_error(&self->error, TERRAIN_ERROR_MEMORY, "Cannot start a thread to open %s: %s.",
                       self->name, SDL_GetError());
        self->finished = true;
    }
}

void opening_destroy(opening *self)
{
    if (!self)
        return;
    self->cancelled = true;
    SDL_WaitThread(self->thread, NULL);
    map_close(&self->map);
    terrain_settings_destroy(self->settings);
    path_list_clear(&self->paths);
    SDL_free(self);
}
