/* The command buffers and fences of the frames in flight, and their GPU time. */
#ifndef DEMO_VULKAN_HOST_FRAMES_H
#define DEMO_VULKAN_HOST_FRAMES_H

#include "vulkan/host_context.h"

#include <terrain/vulkan.h>

typedef struct vk_frame {
    VkCommandPool pool;
    VkCommandBuffer uploads, draws;
    VkFence finished;
    bool in_flight;
} vk_frame;

typedef struct vk_frames {
    const vk_context *context;
    vk_frame all[TERRAIN_VULKAN_MAX_FRAMES];
    uint32_t count, current;
    VkQueryPool timestamps;
    double gpu_ms; /* Of the last frame to have been waited for. 0 if the queue cannot tell. */
} vk_frames;

bool vk_frames_create(vk_frames *frames, const vk_context *context, uint32_t count,
                      terrain_error *error);
/* Waits for them first. */
void vk_frames_destroy(vk_frames *frames);

/* Waits until the next frame's buffers are free. Optional, as beginning it does the same. */
bool vk_frames_await_next(vk_frames *frames, terrain_error *error);
/* Begins both command buffers of the next frame. NULL on failure. */
const vk_frame *vk_frames_begin(vk_frames *frames, terrain_error *error);
/* Submits the uploads and then the draws, whose transfers wait for `acquired`. Both semaphores are
 * optional. */
bool vk_frames_submit(vk_frames *frames, VkSemaphore acquired, VkSemaphore drawn,
                      terrain_error *error);
/* Waits for all that have been submitted. */
bool vk_frames_finish(vk_frames *frames, terrain_error *error);

/* A run_uploads for terrain_vulkan_desc, whose `user` is the frames. */
VkCommandBuffer vk_frames_run_uploads(void *frames, VkCommandBuffer uploads);

#endif
