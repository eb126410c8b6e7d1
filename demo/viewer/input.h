/* Gathers the keys and mouse movements that steer the camera. */
#ifndef DEMO_VIEWER_INPUT_H
#define DEMO_VIEWER_INPUT_H

#include "viewer/camera_motion.h"
#include "viewer/widgets.h"

typedef struct input {
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES]; /* Since the last frame, which may be longer than a tap. */
    double drag[2], wheel;
    bool dragging;
    bool has_cursor;
    ui_point cursor;
} input;

/* Unless it `steers`, an event can only end a movement, or tell where the cursor is. */
void input_handle(input *self, const SDL_Event *event, bool steers);
/* What has happened since the last call, which was `seconds` ago. */
camera_input input_take(input *self, double seconds);

#endif
