/* Gives the map sides, and a floor to stand on. Through a void, the floor shows in stripes. */
#ifndef DEMO_VIEWER_PLINTH_H
#define DEMO_VIEWER_PLINTH_H

#include "gl/loader.h"
#include "scene/scene.h"

typedef struct plinth {
    GLuint program, vertex_array, buffer;
} plinth;

bool plinth_create(plinth *self, terrain_error *error);
/* Harmless on a zeroed plinth. */
void plinth_destroy(plinth *self);
/* A scene_frame's draw_extra, for a plinth. */
void plinth_draw(void *user, const scene_stage *stage);

#endif
