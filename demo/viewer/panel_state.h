/* What the panels and dialogs keep from one frame to the next. */
#ifndef DEMO_VIEWER_PANEL_STATE_H
#define DEMO_VIEWER_PANEL_STATE_H

#include "viewer/paths.h"

#include <terrain/file.h>

typedef enum panel_tab {
    TAB_SETTINGS,
    TAB_COST,
    TAB_EDIT,
    TAB_MAP,
    TAB_FILE
} panel_tab;

typedef struct panel_state {
    bool hidden;
    panel_tab tab;
    bool wants_layers;  /* The palette has been on screen since its pictures were last seen to. */
    bool refused_value; /* The error on screen is about a value that was given here. */
    char search[64], place[128];
    char relief[32]; /* What surface.relief was before it was switched off. */
} panel_state;

typedef enum question {
    QUESTION_NONE,
    QUESTION_UNSAVED,
    QUESTION_TUNED, /* Whether to save the settings before quitting. */
    QUESTION_RECOVERY,
    QUESTION_SETTINGS, /* Those that the map which failed to open needs. */
    QUESTION_FILE
} question;

/* What waits for unsaved work to be saved or discarded. */
typedef enum leaving {
    LEAVING_NOT,
    LEAVING_TO_QUIT,
    LEAVING_FOR_MAP,
    LEAVING_FOR_EDITS
} leaving;

typedef enum file_purpose {
    FILE_OPEN_MAP,
    FILE_OPEN_EDITS,
    FILE_SAVE_EDITS,
    FILE_EXPORT_GEOTIFF,
    FILE_EXPORT_MAP,
    FILE_OPEN_STAMP
} file_purpose;

typedef struct file_chooser {
    file_purpose purpose;
    char folder[TERRAIN_PATH_BYTES], name[TERRAIN_PATH_BYTES];
    path_list names; /* In the folder. Those of folders end with a slash. */
} file_chooser;

enum {
    COST_FRAME,
    COST_GPU,
    COST_TRIANGLES,
    COST_RAM,
    COST_GPU_MEMORY,
    COST_KINDS
};

enum {
    COST_FRAMES = 120,
    PROFILE_POINTS = 256
};

typedef struct cost_history {
    float frames[COST_KINDS][COST_FRAMES];
    int next;
    /* The latest from this camera, without and with the vertex back end and relief. */
    float ways[2][2][COST_KINDS];
} cost_history;

/* Along the ruler, in metres, and with the map's own heights. */
typedef struct ground_profile {
    float heights[PROFILE_POINTS], lowest, highest;
    double distance, over_ground;
    bool has_gaps;
} ground_profile;

#endif
