/* Shows finished pictures in the window. There is nothing of terrain in this. */
#ifndef EXAMPLE_VULKAN_SWAPCHAIN_H
#define EXAMPLE_VULKAN_SWAPCHAIN_H

#include "vulkan/host_frames.h"
#include "vulkan/host_target.h"

enum {
    SWAPCHAIN_MOST_IMAGES = 16
};

typedef struct swapchain {
    const vk_context *context;
    VkSwapchainKHR handle;
    VkExtent2D extent;
    bool stale; /* It must be made again. */
    VkImage images[SWAPCHAIN_MOST_IMAGES];
    VkSemaphore drawn[SWAPCHAIN_MOST_IMAGES], acquired[TERRAIN_VULKAN_MAX_FRAMES];
} swapchain;

bool swapchain_create(swapchain *self, const vk_context *context, terrain_error *error);
/* Call these two only while the device is idle. */
bool swapchain_resize(swapchain *self, int32_t width, int32_t height, terrain_error *error);
void swapchain_destroy(swapchain *self);

/* Submits the frame, with a copy of the picture to the window at its end. */
bool swapchain_present(swapchain *self, vk_frames *frames, const vk_target *picture,
                       terrain_error *error);

#endif
