#include "vulkan/host_memory.h"

static bool allocate(const vk_context *context, VkMemoryRequirements needs,
                     VkMemoryPropertyFlags flags, VkDeviceMemory *memory, terrain_error *error)
{
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(context->physical_device, &offered);
    uint32_t type = 0;
    while (type < offered.memoryTypeCount &&
           !(needs.memoryTypeBits >> type & 1 &&
             (offered.memoryTypes[type].propertyFlags & flags) == flags))
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                       type};
    return vk_succeeded(type < offered.memoryTypeCount
                            ? vkAllocateMemory(context->device, &info, NULL, memory)
                            : VK_ERROR_FEATURE_NOT_PRESENT,
                        "allocate memory", error);
}

bool vk_image_view_layers(const vk_image *image, const vk_context *context, uint32_t first,
                          uint32_t count, VkImageView *view, terrain_error *error)
{
    const bool depth = image->desc.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = image->desc.format,
        .subresourceRange = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                             first, count}};
    return vk_succeeded(vkCreateImageView(context->device, &info, NULL, view),
                        "make an image's view", error);
}

bool vk_image_create(vk_image *image, const vk_context *context, const vk_image_desc *desc,
                     terrain_error *error)
{
    *image = (vk_image){.desc = *desc};
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = desc->format,
                                    .extent = {(uint32_t)desc->width, (uint32_t)desc->height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = desc->layers,
                                    .samples = desc->samples,
                                    .usage = desc->usage};
    if (!vk_succeeded(vkCreateImage(context->device, &info, NULL, &image->handle), "make an image",
                      error))
        return false;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(context->device, image->handle, &needs);
    return allocate(context, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory, error) &&
           vk_succeeded(vkBindImageMemory(context->device, image->handle, image->memory, 0),
                        "bind an image's memory", error) &&
           vk_image_view_layers(image, context, 0, desc->layers, &image->view, error);
}

void vk_image_destroy(vk_image *image, const vk_context *context)
{
    vkDestroyImageView(context->device, image->view, NULL);
    vkDestroyImage(context->device, image->handle, NULL);
    vkFreeMemory(context->device, image->memory, NULL);
    *image = (vk_image){0};
}

void vk_image_barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                      uint32_t layer, vk_image_use before, vk_image_use after)
{
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = before.access,
                                          .dstAccessMask = after.access,
                                          .oldLayout = before.layout,
                                          .newLayout = after.layout,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = {aspect, 0, 1, layer, 1}};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

bool vk_mapped_buffer_create(vk_mapped_buffer *buffer, const vk_context *context, size_t bytes,
                             VkBufferUsageFlags usage, terrain_error *error)
{
    *buffer = (vk_mapped_buffer){0};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
    if (!vk_succeeded(vkCreateBuffer(context->device, &info, NULL, &buffer->handle),
                      "make a buffer", error))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(context->device, buffer->handle, &needs);
    const VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    /* Reading memory that the CPU does not cache is many times slower. */
    return (allocate(context, needs, mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &buffer->memory,
                     NULL) ||
            allocate(context, needs, mapped, &buffer->memory, error)) &&
           vk_succeeded(vkBindBufferMemory(context->device, buffer->handle, buffer->memory, 0),
                        "bind a buffer's memory", error) &&
           vk_succeeded(
               vkMapMemory(context->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->bytes),
               "map a buffer", error);
}

void vk_mapped_buffer_destroy(vk_mapped_buffer *buffer, const vk_context *context)
{
    vkDestroyBuffer(context->device, buffer->handle, NULL);
    vkFreeMemory(context->device, buffer->memory, NULL);
    *buffer = (vk_mapped_buffer){0};
}
