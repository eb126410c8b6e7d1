/* The edits of the map on screen: whether they are saved, and the copy of them that outlives a
 * crash. Each viewer has a copy of its own, so two of them on one map lose nothing. */
#ifndef DEMO_VIEWER_UNSAVED_WORK_H
#define DEMO_VIEWER_UNSAVED_WORK_H

#include <terrain/edit.h>
#include <terrain/file.h>

typedef struct unsaved_work {
    terrain_world *world;
    char file[TERRAIN_PATH_BYTES];      /* Where it was last saved or opened; may be empty. */
    char copy[TERRAIN_PATH_BYTES];      /* Empty if there is no data folder. */
    char left_over[TERRAIN_PATH_BYTES]; /* The newest copy that another run left, if any. */
    uint64_t left_over_time;            /* Nanoseconds since 1970. */
    uint64_t saved_count, copied_count; /* The world's edit_count at those times. */
    double next_copy;
    bool may_have_holes; /* Some were cut here, or edits came from a file. */
} unsaved_work;

/* Takes the world's edits as they are for saved, and looks for work that was left over.
 * `map` tells maps apart. `file` may be NULL. */
void work_start(unsaved_work *self, terrain_world *world, uint64_t map, const char *file);
/* Moves the edits to the same map, opened anew. Fails only if unsaved ones would be lost. */
bool work_move(unsaved_work *self, terrain_world *world, terrain_error *error);
/* Gives the work up, and removes its copy. Harmless on zeroed work. */
void work_abandon(unsaved_work *self);

bool work_is_unsaved(const unsaved_work *self);
/* Brings the copy up to date, unless that was done too lately. `now` is in seconds. */
bool work_keep_copy(unsaved_work *self, double now, terrain_error *error);
bool work_save(unsaved_work *self, const char *path, terrain_error *error);
bool work_open(unsaved_work *self, const char *path, terrain_error *error);
/* Takes the left-over work in place of the present edits. */
bool work_recover(unsaved_work *self, terrain_error *error);

#endif
