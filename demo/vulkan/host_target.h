/* Images to draw into, with their render pass: a picture, or an array of shadow maps. */
#ifndef DEMO_VULKAN_HOST_TARGET_H
#define DEMO_VULKAN_HOST_TARGET_H

#include "vulkan/host_memory.h"

#include <terrain/vulkan.h>

typedef struct vk_target_desc {
    /* From 1 to TERRAIN_MAX_CASCADES layers of depth alone. Default: colour and depth. */
    uint32_t shadow_maps;
    VkFormat colour_format;        /* Default: R8G8B8A8_UNORM. */
    VkSampleCountFlagBits samples; /* Default: 1. */
    bool dynamic_rendering;
    /* The viewport's height is negative, so that the top row comes first with the projections that
     * OpenGL takes. */
    bool flipped_viewport;
} vk_target_desc;

typedef struct vk_target {
    const vk_context *context;
    vk_target_desc desc;
    int32_t width, height;
    VkRenderPass render_pass; /* None with dynamic rendering. */
    vk_image colour, depth, resolved;
    VkImageView depth_layers[TERRAIN_MAX_CASCADES];
    VkFramebuffer framebuffers[TERRAIN_MAX_CASCADES];
} vk_target;

/* It has no images until it is given a size. */
bool vk_target_create(vk_target *target, const vk_context *context, const vk_target_desc *desc,
                      terrain_error *error);
/* Replaces the images and keeps the render pass. Let the frames that use them finish first. */
bool vk_target_resize(vk_target *target, int32_t width, int32_t height, terrain_error *error);
void vk_target_destroy(vk_target *target);
terrain_vulkan_target_desc vk_target_describe(const vk_target *target);

/* Begins the render pass, clears, and sets the viewport and scissor. `colour` may be NULL. */
void vk_target_begin(const vk_target *target, VkCommandBuffer draws, uint32_t layer,
                     const float colour[4], float depth);
/* Ends it. A shadow map is then ready for shaders to read, and a picture is ready to be copied. */
void vk_target_end(const vk_target *target, VkCommandBuffer draws, uint32_t layer);
/* With multisampling resolved. */
VkImage vk_target_picture(const vk_target *target);
/* Copies that, for the CPU to read once the frame has finished. */
void vk_target_copy(const vk_target *target, VkCommandBuffer draws, VkBuffer buffer);

#endif
