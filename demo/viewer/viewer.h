/* The viewer as a whole. viewer.c runs its frames, maps.c changes its map, events.c acts on keys
 * and dropped files, and readout.c words its statistics. */
#ifndef DEMO_VIEWER_VIEWER_H
#define DEMO_VIEWER_VIEWER_H

#include "scene/scene.h"
#include "viewer/input.h"
#include "viewer/overlay.h"
#include "viewer/tuning.h"

typedef struct viewer_desc {
    const command_line *line; /* Must outlive the viewer. */
    bool config_is_default;
    int64_t frames;         /* After which to stop; 0 for never. */
    const char *screenshot; /* Optional: gets the last of `frames`. */
    const char *edits;      /* Optional: saved edits of the first map. */
    int32_t size[2];        /* Default: what suits the display and the renderer. */
} viewer_desc;

typedef struct viewer {
    viewer_desc desc;
    window window;
    canvas *canvas;
    overlay overlay;
    tuning tuning;
    input input;
    camera camera;

    opening *shown;   /* The map on screen; NULL until the first has opened. */
    opening *busy;    /* The one that is being opened, if any. */
    opening *waiting; /* The one to open when `busy` has stopped. */
    opening *failed;  /* The one whose error is on screen; a new setting may yet open it. */
    scene *scene;
    path_list dropped;

    bool cut, wants_screenshot;
    int64_t frames_drawn;
    double last_frame, last_readout; /* Seconds. */
    int64_t frames_at_readout;

    bool stopped;
    terrain_error failure; /* Why it stopped, unless the code is TERRAIN_OK. */
} viewer;

/* Opens the window and starts on the map. Call viewer_stop even if this fails. */
bool viewer_start(viewer *self, const viewer_desc *desc, terrain_error *error);
/* Runs one frame. False once the viewer has stopped. */
bool viewer_step(viewer *self);
void viewer_stop(viewer *self);

/* Opens a map in the background, in place of any that is on its way. */
bool viewer_open(viewer *self, const path_list *paths, bool keep_camera, terrain_error *error);
void viewer_cancel_opening(viewer *self);
/* Shows a map that has finished opening, or why it failed. */
void viewer_poll_opening(viewer *self);
/* Shows its own failure. `for_map` is the map that the file comes with. If that is NULL, the file
 * is for the latest map, which is opened again if the settings call for that. */
bool viewer_load_settings(viewer *self, const char *path, const path_list *for_map);
void viewer_dismiss_error(viewer *self);

void viewer_handle(viewer *self, const SDL_Event *event);

/* These need a map on screen. */
terrain_world_info viewer_map_info(const viewer *self);
camera_ground viewer_ground(const viewer *self);
const char *viewer_backend(const viewer *self);
void viewer_go_home(viewer *self);
void viewer_write_readout(viewer *self, double frame_seconds);

#endif
