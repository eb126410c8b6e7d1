/* Images and buffers, each with a block of memory of its own. */
#ifndef DEMO_VULKAN_HOST_MEMORY_H
#define DEMO_VULKAN_HOST_MEMORY_H

#include "vulkan/host_context.h"

typedef struct vk_image_desc {
    int32_t width, height;
    uint32_t layers;
    VkFormat format;
    VkSampleCountFlagBits samples;
    VkImageUsageFlags usage; /* It holds depth if it can be a depth attachment. */
} vk_image_desc;

typedef struct vk_image {
    vk_image_desc desc;
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view; /* Of all its layers, as an array. */
} vk_image;

bool vk_image_create(vk_image *image, const vk_context *context, const vk_image_desc *desc,
                     terrain_error *error);
void vk_image_destroy(vk_image *image, const vk_context *context);
/* A further view, which the caller destroys. */
bool vk_image_view_layers(const vk_image *image, const vk_context *context, uint32_t first,
                          uint32_t count, VkImageView *view, terrain_error *error);

/* How an image is used on one side of a barrier. */
typedef struct vk_image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} vk_image_use;

void vk_image_barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                      uint32_t layer, vk_image_use before, vk_image_use after);

/* One that the CPU reads or writes, with no flushing. */
typedef struct vk_mapped_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes;
} vk_mapped_buffer;

bool vk_mapped_buffer_create(vk_mapped_buffer *buffer, const vk_context *context, size_t bytes,
                             VkBufferUsageFlags usage, terrain_error *error);
void vk_mapped_buffer_destroy(vk_mapped_buffer *buffer, const vk_context *context);

#endif
