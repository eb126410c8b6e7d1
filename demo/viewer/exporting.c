#include "viewer/exporting.h"

#include "common/console.h"
#include "common/map.h"
#include "system/fail.h"

#include <terrain/bake.h>

static bool note_progress(void *user, double fraction)
{
    exporting *self = user;
    self->fraction = fraction;
    return !self->cancelled;
}

static int write_map(void *user)
{
    exporting *self = user;
    TERRAIN_DECLARE(terrain_bake_desc, bake);
    bake.path = self->path;
    bake.settings = self->settings;
    bake.hooks = console_hooks();
    bake.progress = note_progress;
    bake.progress_user = self;
    if (self->geotiff
            ? terrain_export_geotiff(self->world, self->path, note_progress, self, &self->error)
            : terrain_bake_world(self->world, &bake, &self->error))
        map_warn_of_lost_edits(self->world);
    self->finished = true;
    return 0;
}

bool exporting_start(exporting *self, terrain_world *world, const terrain_settings *settings,
                     const char *path, bool geotiff, terrain_error *error)
{
    *self = (exporting){.world = world, .settings = settings, .geotiff = geotiff};
    SDL_strlcpy(self->path, path, sizeof self->path);
    self->thread = SDL_CreateThreadWithStackSize(write_map, "exporting", (size_t)8 << 20, self);
    return self->thread ||
           DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Cannot start a thread to write %s: %s.", path,
                     SDL_GetError());
}

bool exporting_finish(exporting *self)
{
    SDL_WaitThread(self->thread, NULL);
    self->thread = NULL;
    return self->error.code == TERRAIN_OK;
}
