/* Writes the edited map as a GeoTIFF or a .terrain file, on a thread of its own. */
#ifndef DEMO_VIEWER_EXPORTING_H
#define DEMO_VIEWER_EXPORTING_H

#include <SDL_thread.h>
#include <stdatomic.h>
#include <terrain/file.h>
#include <terrain/world.h>

typedef struct exporting {
    SDL_Thread *thread; /* NULL while nothing is being written. */
    terrain_world *world;
    const terrain_settings *settings;
    char path[TERRAIN_PATH_BYTES];
    bool geotiff;
    atomic_bool cancelled, finished;
    _Atomic double fraction;
    terrain_error error;
} exporting;

/* The world and the settings must stay as they are until exporting_finish. */
bool exporting_start(exporting *self, terrain_world *world, const terrain_settings *settings,
                     const char *path, bool geotiff, terrain_error *error);
/* Waits for the thread, if there is one. False if the file was not written. */
bool exporting_finish(exporting *self);

#endif
