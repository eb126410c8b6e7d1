/* The built-in look with its plants, drawn as a game would: by one API, two frames in flight. */
#ifndef BENCH_METHODS_API_HOST_H
#define BENCH_METHODS_API_HOST_H

#include <terrain/plants.h>

#include "bench/stage.h"
#include "support/faults.h"
#include "vulkan/host_offscreen.h"

/* Must stay in place. */
typedef struct api_host {
    test_faults counter;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_view *view;
    terrain_plants *plants;
    stage *scene;
    GLsync fences[2]; /* With OpenGL, the older first. */
    double submit_ms; /* What the last frame took to hand over to the driver. */
    bool is_vulkan;
    vk_offscreen vulkan;
} api_host;

/* With a NULL `vulkan` it draws on the stage, with OpenGL. */
void api_host_create(api_host *self, stage *scene, const vk_context *vulkan, const char *map_path,
                     const terrain_settings *settings);
void api_host_destroy(api_host *self);

/* Waits for the frame before last, and returns its GPU time in milliseconds. */
double api_host_await(api_host *self);
/* Updates, clears, draws and submits. `flags` are terrain_update_flags. */
void api_host_frame(api_host *self, const viewpoint *place, double seconds, uint32_t flags);
void api_host_finish(api_host *self);
/* The last frame as RGBA, top row first. Release it with free. */
uint8_t *api_host_picture(api_host *self);

#endif
