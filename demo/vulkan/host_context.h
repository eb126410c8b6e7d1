/* A Vulkan instance, a device and its one queue. The loader is opened at run time, so a program
 * starts where there is none. Include this before <terrain/vulkan.h>. */
#ifndef DEMO_VULKAN_HOST_CONTEXT_H
#define DEMO_VULKAN_HOST_CONTEXT_H

#include <glad/vulkan.h>

#include <terrain/core.h>

typedef struct vk_context_desc {
    /* If set, the validation layer is required, and its errors and warnings come here. */
    void (*report)(void *user, const char *message);
    /* For a window: the instance's extensions that it needs, and what makes its surface. */
    const char *const *extensions;
    uint32_t extension_count;
    bool (*make_surface)(void *user, VkInstance instance, VkSurfaceKHR *surface);
    void *user;
    /* Vulkan 1.1 with no optional feature. Default: whatever terrain can use. */
    bool least;
} vk_context_desc;

/* Must stay in place. */
typedef struct vk_context {
    vk_context_desc desc;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family, timestamp_bits;
    /* What has been enabled. */
    VkPhysicalDeviceFeatures features;
    bool dynamic_rendering, transform_feedback;
} vk_context;

/* Takes a GPU if there is one, else a software renderer. `desc` may be NULL. Destroy the context
 * even if this fails; the same holds for everything else in this folder. */
bool vk_context_create(vk_context *context, const vk_context_desc *desc, terrain_error *error);
void vk_context_destroy(vk_context *context);

/* True for VK_SUCCESS. `what` completes "Vulkan could not ...". */
bool vk_succeeded(VkResult result, const char *what, terrain_error *error);

#endif
