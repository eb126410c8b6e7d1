/* What draws the pictures of `render`, with one graphics API and no window. */
#ifndef DEMO_TOOL_PAINTER_H
#define DEMO_TOOL_PAINTER_H

#include <terrain/terrain.h>

#include "scene/scene_frame.h"

/* Each API's own struct starts with this. */
typedef struct painter painter;
struct painter {
    /* Waits for the GPU, so that its times are this frame's own. The view can then be captured. */
    bool (*draw)(painter *self, const scene_frame *frame, terrain_error *error);
    /* The last picture, with its top row first. */
    bool (*read)(painter *self, uint8_t *rgba, terrain_error *error);
    void (*destroy)(painter *self);
    terrain_view *view;
    terrain_plants *plants;
    const char *device_name;
    double gpu_ms; /* Of the whole of the last picture. */
};

typedef struct painter_desc {
    terrain_world *world;
    const terrain_settings *settings;
    int32_t width, height;
} painter_desc;

painter *painter_create_opengl(const painter_desc *desc, terrain_error *error);
/* Its frames are always bare. */
painter *painter_create_vulkan(const painter_desc *desc, terrain_error *error);

#endif
