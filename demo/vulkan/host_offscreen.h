/* A terrain renderer with frames and a picture of its own, for programs with no window. */
#ifndef DEMO_VULKAN_HOST_OFFSCREEN_H
#define DEMO_VULKAN_HOST_OFFSCREEN_H

#include "vulkan/host_frames.h"
#include "vulkan/host_target.h"

/* Must stay in place. */
typedef struct vk_offscreen {
    vk_frames frames;
    vk_target target;
    terrain_renderer *renderer;
    /* Its passes with keep_depth_state draw only where the depth is equal. */
    terrain_vulkan_target *picture;
    const vk_frame *frame; /* The one that is being recorded, or NULL. */
    bool in_render_pass;
} vk_offscreen;

/* `renderer` needs only its world. It has 2 frames in flight and the context's loader, unless it
 * says otherwise. */
bool vk_offscreen_create(vk_offscreen *self, const vk_context *context,
                         terrain_vulkan_desc renderer, const vk_target_desc *target,
                         terrain_error *error);
void vk_offscreen_destroy(vk_offscreen *self);
/* Replaces the target, once no frame uses it. */
bool vk_offscreen_retarget(vk_offscreen *self, const vk_target_desc *target, terrain_error *error);

/* Submits the frame, if one is being recorded. */
bool vk_offscreen_submit(vk_offscreen *self, terrain_error *error);
/* The same, and begins the next. */
bool vk_offscreen_next_frame(vk_offscreen *self, terrain_error *error);
/* The same, with a wait between the two until every frame has finished. */
bool vk_offscreen_finish(vk_offscreen *self, terrain_error *error);

/* Clears a picture of the camera's size to transparent black. Passes then draw into it. */
bool vk_offscreen_clear(vk_offscreen *self, const terrain_camera *camera, terrain_error *error);
/* Finishes, and reads the last picture with its top row first. */
bool vk_offscreen_read(vk_offscreen *self, uint8_t *rgba, terrain_error *error);

#endif
