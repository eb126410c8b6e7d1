/* What one picture of the scene is to show. */
#ifndef DEMO_SCENE_SCENE_FRAME_H
#define DEMO_SCENE_SCENE_FRAME_H

#include <stdbool.h>
#include <stdint.h>

struct scene_stage;

typedef struct scene_frame {
    double eye[3], target[3];
    double field_of_view; /* Vertical, in degrees. */
    int32_t width, height;
    double elapsed;        /* Seconds since the last frame. */
    uint32_t update_flags; /* terrain_update_flags */
    bool bare; /* No sky, sea, shadows or final pass. The framebuffer then needs depth. */
    bool no_cull;
    uint32_t framebuffer; /* Gets the finished picture, in sRGB. It needs no depth buffer. */
    /* Optional: draws more among the ground, with its depth. */
    void (*draw_extra)(void *user, const struct scene_stage *stage);
    void *extra_user;
} scene_frame;

#endif
