/* Runs the whole viewer offscreen, on pushed events. Any complaint of the driver fails the test. */
#ifndef TESTS_VIEWER_OFFSCREEN_H
#define TESTS_VIEWER_OFFSCREEN_H

#include "support/scratch.h"
#include "viewer/viewer.h"

/* The viewer keeps its cache and its data in `scratch`. Returns when the map is on screen. */
void offscreen_start(viewer *self, const test_scratch *scratch, const command_line *line,
                     bool config_is_default);
void offscreen_finish_opening(viewer *self);

/* `second` may be NULL. */
void offscreen_push_drop(const char *first, const char *second);
/* These two return when any map that they open has opened or failed. */
void offscreen_drop(viewer *self, const char *first, const char *second);
void offscreen_press(viewer *self, SDL_Scancode key);

/* A square raw file. Every sample is 257, in either byte order. */
const char *offscreen_write_map(test_scratch *scratch, const char *name, size_t side);

#endif
