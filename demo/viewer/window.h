/* The viewer's window and its OpenGL context. */
#ifndef DEMO_VIEWER_WINDOW_H
#define DEMO_VIEWER_WINDOW_H

#include <SDL_video.h>
#include <terrain/file.h>
#include <terrain/render.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    int32_t width, height; /* Pixels. */
    float pixels_per_unit; /* Of the mouse's coordinates: 2 on a Retina display. */
    float density;         /* How much larger than usual the interface is drawn, in pixels. */
} window;

/* An `unattended` window does not wait for the display's refresh, and needs no display at all.
 * A `size` of 0 is chosen to suit. `self` starts zeroed. Close it even if this fails. */
bool window_open(window *self, const int32_t size[2], bool unattended, terrain_error *error);
void window_close(window *self);

/* Brings the sizes up to date. True if the picture's has changed. */
bool window_measure(window *self);
bool window_toggle_full_screen(window *self, terrain_error *error);
/* Saves what has been drawn since the last swap. */
bool window_commit_png(const window *self, terrain_output *output, terrain_error *error);

/* A terrain_gl_loader. */
terrain_gl_function window_gl_loader(const char *name);

#endif
