/* Gathers the keys and mouse movements that steer the camera. */
#ifndef DEMO_VIEWER_INPUT_H
#define DEMO_VIEWER_INPUT_H

#include "viewer/camera_motion.h"

#include <SDL_events.h>

typedef struct input {
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES]; /* Since the last frame, which may be longer than a tap. */
    double drag[2], wheel;
    bool dragging;
    bool has_cursor;
    int32_t cursor[2];
} input;

void input_handle(input *self, const SDL_Event *event);
/* What has happened since the last call, which was `seconds` ago. */
camera_input input_take(input *self, double seconds);

#endif
