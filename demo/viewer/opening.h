/* Opens a map on a thread of its own, so that the window stays alive through a long bake. */
#ifndef DEMO_VIEWER_OPENING_H
#define DEMO_VIEWER_OPENING_H

#include "common/map.h"
#include "viewer/tuning.h"

#include <SDL_thread.h>
#include <stdatomic.h>

typedef struct opening {
    path_list paths;
    map_key key;
    terrain_settings *settings;
    const char *edits;            /* Optional, and not copied: saved edits to apply. */
    const map_http_options *http; /* Not copied. */
    char name[128];
    bool keep_camera;   /* It is the map on screen, with other settings. */
    bool answered;      /* The user was asked for its import settings. */
    bool may_drop_work; /* The user has given up the unsaved edits of the map on screen. */

    SDL_Thread *thread;
    atomic_bool cancelled, finished;
    _Atomic double fraction;

    /* The results, once it has finished. */
    demo_map map; /* Zeroed on failure. */
    terrain_import_report report;
    terrain_error error;
} opening;

/* Copies the paths and the map's settings, and starts nothing yet. */
opening *opening_create(const path_list *paths, const tuning *settings, terrain_error *error);
/* A failure shows in the results. */
void opening_start(opening *self);
/* Cancels, waits, and closes the map. `self` may be NULL. */
void opening_destroy(opening *self);

#endif
