#include "swapchain.h"

static bool make_semaphores(const swapchain *self, VkSemaphore *semaphores, int count,
                            terrain_error *error)
{
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (int i = 0; i < count; i++)
        if (!vk_succeeded(vkCreateSemaphore(self->context->device, &info, NULL, &semaphores[i]),
                          "make a semaphore", error))
            return false;
    return true;
}

bool swapchain_create(swapchain *self, const vk_context *context, terrain_error *error)
{
    *self = (swapchain){.context = context, .stale = true};
    return make_semaphores(self, self->drawn, SWAPCHAIN_MOST_IMAGES, error) &&
           make_semaphores(self, self->acquired, TERRAIN_VULKAN_MAX_FRAMES, error);
}

void swapchain_destroy(swapchain *self)
{
    if (!self->context)
        return;
    VkDevice device = self->context->device;
    vkDestroySwapchainKHR(device, self->handle, NULL);
    for (int i = 0; i < SWAPCHAIN_MOST_IMAGES; i++)
        vkDestroySemaphore(device, self->drawn[i], NULL);
    for (int i = 0; i < TERRAIN_VULKAN_MAX_FRAMES; i++)
        vkDestroySemaphore(device, self->acquired[i], NULL);
}

static bool find_srgb_format(const vk_context *context, VkSurfaceFormatKHR *found,
                             terrain_error *error)
{
    VkSurfaceFormatKHR formats[64];
    uint32_t count = sizeof formats / sizeof *formats;
    const VkResult result = vkGetPhysicalDeviceSurfaceFormatsKHR(context->physical_device,
                                                                 context->surface, &count, formats);
    for (uint32_t i = 0; result >= 0 && i < count; i++)
        if (formats[i].format == VK_FORMAT_B8G8R8A8_SRGB ||
            formats[i].format == VK_FORMAT_R8G8B8A8_SRGB) {
            *found = formats[i];
            return true;
        }
    return vk_succeeded(VK_ERROR_FORMAT_NOT_SUPPORTED, "show sRGB in this window", error);
}

bool swapchain_resize(swapchain *self, int32_t width, int32_t height, terrain_error *error)
{
    const vk_context *context = self->context;
    VkSurfaceCapabilitiesKHR surface;
    VkSurfaceFormatKHR format = {0};
    if (!vk_succeeded(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context->physical_device,
                                                                context->surface, &surface),
                      "ask about the window", error) ||
        !find_srgb_format(context, &format, error))
        return false;
    /* Some window systems leave the size to the swapchain. */
    self->extent = surface.currentExtent.width == UINT32_MAX
                       ? (VkExtent2D){(uint32_t)width, (uint32_t)height}
                       : surface.currentExtent;
    self->stale = self->extent.width == 0 || self->extent.height == 0;
    if (self->stale)
        return true;

    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = context->surface,
                                           .minImageCount = surface.minImageCount,
                                           .imageFormat = format.format,
                                           .imageColorSpace = format.colorSpace,
                                           .imageExtent = self->extent,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                         VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                           .preTransform = surface.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                           .clipped = VK_TRUE,
                                           .oldSwapchain = self->handle};
    VkSwapchainKHR made;
    if (!vk_succeeded(vkCreateSwapchainKHR(context->device, &info, NULL, &made), "make a swapchain",
                      error))
        return false;
    vkDestroySwapchainKHR(context->device, self->handle, NULL);
    self->handle = made;
    uint32_t count = SWAPCHAIN_MOST_IMAGES;
    return vk_succeeded(vkGetSwapchainImagesKHR(context->device, made, &count, self->images),
                        "list the swapchain's images", error);
}

static void copy_to_window(const swapchain *self, VkCommandBuffer draws, const vk_target *picture,
                           VkImage image)
{
    const vk_image_use unused = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TRANSFER_BIT, 0};
    const vk_image_use written = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                  VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const vk_image_use shown = {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0};
    const VkImageSubresourceLayers colour = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit whole = {
        .srcSubresource = colour,
        .srcOffsets[1] = {picture->width, picture->height, 1},
        .dstSubresource = colour,
        .dstOffsets[1] = {(int32_t)self->extent.width, (int32_t)self->extent.height, 1}};
    vk_image_barrier(draws, image, VK_IMAGE_ASPECT_COLOR_BIT, 0, unused, written);
    vkCmdBlitImage(draws, vk_target_picture(picture), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                   written.layout, 1, &whole, VK_FILTER_NEAREST);
    vk_image_barrier(draws, image, VK_IMAGE_ASPECT_COLOR_BIT, 0, written, shown);
}

/* A window that has changed is no failure. */
static bool note_result(swapchain *self, VkResult result, terrain_error *error)
{
    const bool changed = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    self->stale |= changed;
    return changed || vk_succeeded(result, "show a frame", error);
}

bool swapchain_present(swapchain *self, vk_frames *frames, const vk_target *picture,
                       terrain_error *error)
{
    VkSemaphore acquired = self->acquired[frames->current];
    uint32_t index = 0;
    const VkResult result =
        self->stale ? VK_ERROR_OUT_OF_DATE_KHR
                    : vkAcquireNextImageKHR(self->context->device, self->handle, UINT64_MAX,
                                            acquired, VK_NULL_HANDLE, &index);
    if (!note_result(self, result, error))
        return false;
    /* A frame that cannot be shown is still submitted, since later ones need its uploads. */
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return vk_frames_submit(frames, VK_NULL_HANDLE, VK_NULL_HANDLE, error);

    copy_to_window(self, frames->all[frames->current].draws, picture, self->images[index]);
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &self->drawn[index],
                                   .swapchainCount = 1,
                                   .pSwapchains = &self->handle,
                                   .pImageIndices = &index};
    return vk_frames_submit(frames, acquired, self->drawn[index], error) &&
           note_result(self, vkQueuePresentKHR(self->context->queue, &info), error);
}
