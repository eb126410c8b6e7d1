/* The viewer as a whole. viewer.c runs its frames, maps.c changes its map, events.c acts on keys
 * and dropped files, pointing.c on the mouse, and interface.c lays out the panels. */
#ifndef DEMO_VIEWER_VIEWER_H
#define DEMO_VIEWER_VIEWER_H

#include "gl/target.h"
#include "scene/scene.h"
#include "viewer/curves.h"
#include "viewer/editing_tools.h"
#include "viewer/exporting.h"
#include "viewer/input.h"
#include "viewer/opening.h"
#include "viewer/overlay.h"
#include "viewer/panel_state.h"
#include "viewer/thumbnails.h"
#include "viewer/tuning.h"
#include "viewer/unsaved_work.h"

typedef struct viewer_desc {
    const command_line *line; /* Must outlive the viewer. */
    bool config_is_default;
    int64_t frames;         /* After which to stop; 0 for never. */
    const char *screenshot; /* Optional: gets the last of `frames`. */
    const char *edits;      /* Optional: saved edits of the first map. */
    int32_t size[2];        /* Default: what suits the display and the renderer. */
    map_http_options http;
} viewer_desc;

typedef struct viewer {
    viewer_desc desc;
    window window;
    overlay overlay;
    tuning tuning;
    input input;
    camera camera;

    opening *shown;      /* The map on screen; NULL until the first has opened. */
    opening *busy;       /* The one that is being opened, if any. */
    opening *waiting;    /* The one to open when `busy` has stopped. */
    opening *failed;     /* The one whose error is on screen; a new setting may yet open it. */
    double reopen_after; /* So that a map which keeps changing is not opened over and over. */
    scene *scene;
    path_list dropped;

    editor editor;
    unsaved_work work;
    exporting exporting;
    curves curves;
    thumbnails thumbnails;

    terrain_setting_info *setting_list;
    size_t setting_count;
    panel_state panel;
    question question;
    leaving leaving;
    bool in_dialog;
    file_chooser chooser;
    cost_history costs;
    ground_profile profile;

    gl_target picture;    /* A software renderer's last picture of the map. */
    int64_t quiet_frames; /* Drawn since the camera, a setting or the ground last changed. */
    uint64_t revision;    /* Of the ground in the last picture. */
    double last_input;

    bool cut, wants_screenshot;
    int64_t frames_drawn;
    double last_frame, last_readout, frame_seconds; /* Seconds. */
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
/* Tries the map that failed again, with the settings that the user has given it since. */
void viewer_open_answered(viewer *self);
/* Changes one setting, opens the map again if that calls for it, and shows its own failure. */
void viewer_set(viewer *self, const char *name, const char *value);
/* Shows its own failure. */
bool viewer_save_settings(viewer *self);
/* Quits, once the user has been asked about unsaved edits. */
void viewer_quit(viewer *self);
/* Shows the error unless `done`, which it returns. */
bool viewer_check(viewer *self, bool done, const terrain_error *error);

void viewer_run_interface(viewer *self, bool draw);
void viewer_cancel_question(viewer *self);
void viewer_ask_about_work(viewer *self, leaving reason);
/* Goes on with what that question held up. */
void viewer_leave_work(viewer *self);

void viewer_handle(viewer *self, const SDL_Event *event);

/* These need a map on screen. */
terrain_world_info viewer_map_info(const viewer *self);
camera_ground viewer_ground(const viewer *self);
/* Whether a frame may wait for the map. It never waits for a server while someone is watching. */
terrain_wait viewer_patience(const viewer *self);
const char *viewer_backend(const viewer *self);
void viewer_go_home(viewer *self);
terrain_view_stats viewer_view_stats(const viewer *self);
void viewer_write_readout(viewer *self, double frame_seconds);
void viewer_record_cost(viewer *self, double seconds);

/* NULL unless the cursor is over the picture. */
const ui_point *viewer_cursor(const viewer *self);
/* The ground at a place in the window; for NULL, in its middle. */
terrain_answer viewer_pick(const viewer *self, const ui_point *at, terrain_wait wait,
                           terrain_hit *hit);
/* The map's own coordinates of a point, or x and z. Returns the decimals that give a decimetre. */
int viewer_coordinates(const viewer *self, const double point[3], double place[2]);
/* Undoes the heights' scale and bias. NaN if the scale is 0. */
double viewer_map_height(const viewer *self, double drawn);
void viewer_copy_coordinate(viewer *self, bool under_cursor);
void viewer_measure(viewer *self);

/* For the left button going down or up, and for moving while it is down. */
void viewer_use_tool(viewer *self, const SDL_Event *event);
void viewer_draw_outlines(const viewer *self);
void viewer_undo(viewer *self, bool redo);
void viewer_save_edits(viewer *self);
void viewer_choose_file(viewer *self, file_purpose purpose);

#endif
