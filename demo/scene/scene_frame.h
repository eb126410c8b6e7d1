/* What one picture of the scene is to show. */
#ifndef DEMO_SCENE_SCENE_FRAME_H
#define DEMO_SCENE_SCENE_FRAME_H

#include <stdbool.h>
#include <stdint.h>

typedef struct scene_frame {
    double eye[3], target[3];
    double field_of_view; /* Vertical, in degrees. */
    int32_t width, height;
    double elapsed;        /* Seconds since the last frame. */
    uint32_t update_flags; /* terrain_update_flags */
    bool bare; /* No sky, sea, shadows or final pass. The framebuffer then needs depth. */
    bool no_cull;
    uint32_t framebuffer; /* Gets the finished picture, in sRGB. It needs no depth buffer. */
    bool plinth;          /* Gives the map sides and a floor. */
    /* Stripes the ground from below, where a void shows it. That draws a map with voids twice. */
    bool undersides;
} scene_frame;

#endif
