#include "vulkan/host_target.h"

#include "system/fail.h"

static const vk_image_use as_colour = {
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
static const vk_image_use as_depth = {
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
static const vk_image_use as_shadow_map = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                           VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                               VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                           VK_ACCESS_SHADER_READ_BIT};
static const vk_image_use as_source = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                       VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};

static bool is_multisampled(const vk_target *target)
{
    return target->desc.samples != VK_SAMPLE_COUNT_1_BIT;
}

/* Depth, then colour, then the resolved colour. */
static uint32_t count_attachments(const vk_target *target)
{
    return target->desc.shadow_maps ? 1 : is_multisampled(target) ? 3 : 2;
}

/* Every device draws into one of these two. */
static VkFormat find_depth_format(const vk_target *target)
{
    VkFormatProperties floats;
    vkGetPhysicalDeviceFormatProperties(target->context->physical_device, VK_FORMAT_D32_SFLOAT,
                                        &floats);
    return floats.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

static VkAttachmentDescription attachment(VkFormat format, VkSampleCountFlagBits samples,
                                          VkImageLayout layout)
{
    return (VkAttachmentDescription){.format = format,
                                     .samples = samples,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                     .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                     .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                     .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                     .initialLayout = layout,
                                     .finalLayout = layout};
}

/* It changes no layout: barriers do, as they must with dynamic rendering. */
static bool make_render_pass(vk_target *target, terrain_error *error)
{
    const vk_target_desc *desc = &target->desc;
    const VkAttachmentDescription attachments[] = {
        attachment(find_depth_format(target), desc->samples, as_depth.layout),
        attachment(desc->colour_format, desc->samples, as_colour.layout),
        attachment(desc->colour_format, VK_SAMPLE_COUNT_1_BIT, as_colour.layout)};
    const VkAttachmentReference uses[] = {
        {0, as_depth.layout}, {1, as_colour.layout}, {2, as_colour.layout}};
    const VkSubpassDescription subpass = {.pDepthStencilAttachment = &uses[0],
                                          .colorAttachmentCount = !desc->shadow_maps,
                                          .pColorAttachments = &uses[1],
                                          .pResolveAttachments =
                                              is_multisampled(target) ? &uses[2] : NULL};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = count_attachments(target),
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
    return vk_succeeded(
        vkCreateRenderPass(target->context->device, &info, NULL, &target->render_pass),
        "make a render pass", error);
}

bool vk_target_create(vk_target *target, const vk_context *context, const vk_target_desc *desc,
                      terrain_error *error)
{
    *target = (vk_target){.context = context, .desc = *desc};
    target->desc.samples = desc->samples ? desc->samples : VK_SAMPLE_COUNT_1_BIT;
    target->desc.colour_format =
        desc->colour_format ? desc->colour_format : VK_FORMAT_R8G8B8A8_UNORM;
    return desc->dynamic_rendering || make_render_pass(target, error);
}

terrain_vulkan_target_desc vk_target_describe(const vk_target *target)
{
    TERRAIN_DECLARE(terrain_vulkan_target_desc, desc);
    desc.render_pass = target->render_pass;
    desc.colour_count = !target->desc.shadow_maps;
    desc.colour_formats[0] = target->desc.colour_format;
    desc.depth_format = find_depth_format(target);
    desc.samples = target->desc.samples;
    desc.flipped_viewport = target->desc.flipped_viewport;
    return desc;
}

static void free_images(vk_target *target)
{
    for (int layer = 0; layer < TERRAIN_MAX_CASCADES; layer++) {
        vkDestroyFramebuffer(target->context->device, target->framebuffers[layer], NULL);
        vkDestroyImageView(target->context->device, target->depth_layers[layer], NULL);
    }
    vk_image_destroy(&target->colour, target->context);
    vk_image_destroy(&target->depth, target->context);
    vk_image_destroy(&target->resolved, target->context);
    *target = (vk_target){
        .context = target->context, .desc = target->desc, .render_pass = target->render_pass};
}

void vk_target_destroy(vk_target *target)
{
    if (!target->context)
        return;
    free_images(target);
    vkDestroyRenderPass(target->context->device, target->render_pass, NULL);
    *target = (vk_target){0};
}

static bool make_colour(vk_target *target, vk_image *image, VkSampleCountFlagBits samples,
                        terrain_error *error)
{
    const vk_image_desc desc = {.width = target->width,
                                .height = target->height,
                                .layers = 1,
                                .format = target->desc.colour_format,
                                .samples = samples,
                                .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    return vk_image_create(image, target->context, &desc, error);
}

static bool make_layer(vk_target *target, uint32_t layer, terrain_error *error)
{
    if (!vk_image_view_layers(&target->depth, target->context, layer, 1,
                              &target->depth_layers[layer], error))
        return false;
    const VkImageView views[] = {target->depth_layers[layer], target->colour.view,
                                 target->resolved.view};
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = target->render_pass,
                                          .attachmentCount = count_attachments(target),
                                          .pAttachments = views,
                                          .width = (uint32_t)target->width,
                                          .height = (uint32_t)target->height,
                                          .layers = 1};
    return !target->render_pass ||
           vk_succeeded(vkCreateFramebuffer(target->context->device, &info, NULL,
                                            &target->framebuffers[layer]),
                        "make a framebuffer", error);
}

bool vk_target_resize(vk_target *target, int32_t width, int32_t height, terrain_error *error)
{
    const vk_target_desc *desc = &target->desc;
    const uint32_t max_side = target->context->properties.limits.maxFramebufferHeight;
    if (width < 1 || height < 1 || (uint32_t)width > max_side || (uint32_t)height > max_side)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT,
                         "A picture of %dx%d cannot be drawn: each side must be from 1 to %u.",
                         width, height, max_side);
    free_images(target);
    target->width = width;
    target->height = height;
    const vk_image_desc depth = {.width = width,
                                 .height = height,
                                 .layers = desc->shadow_maps ? desc->shadow_maps : 1,
                                 .format = find_depth_format(target),
                                 .samples = desc->samples,
                                 .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                          (desc->shadow_maps ? VK_IMAGE_USAGE_SAMPLED_BIT : 0)};
    bool made = vk_image_create(&target->depth, target->context, &depth, error) &&
                (desc->shadow_maps || make_colour(target, &target->colour, desc->samples, error)) &&
                (!is_multisampled(target) ||
                 make_colour(target, &target->resolved, VK_SAMPLE_COUNT_1_BIT, error));
    for (uint32_t layer = 0; made && layer < depth.layers; layer++)
        made = make_layer(target, layer, error);
    if (!made)
        free_images(target);
    return made;
}

/* Lets earlier frames finish with an image, whose contents are not kept. */
static void reuse(VkCommandBuffer draws, const vk_image *image, uint32_t layer, vk_image_use use,
                  VkPipelineStageFlags readers)
{
    const vk_image_use before = {VK_IMAGE_LAYOUT_UNDEFINED, use.stages | readers, use.access};
    if (image->handle)
        vk_image_barrier(draws, image->handle,
                         use.layout == as_depth.layout ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                       : VK_IMAGE_ASPECT_COLOR_BIT,
                         layer, before, use);
}

static void begin_dynamic_rendering(const vk_target *target, VkCommandBuffer draws, uint32_t layer,
                                    VkRect2D area, const VkClearValue clears[2])
{
    const VkRenderingAttachmentInfo depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = target->depth_layers[layer],
                                             .imageLayout = as_depth.layout,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                             .clearValue = clears[0]};
    VkRenderingAttachmentInfo colour = depth;
    colour.imageView = target->colour.view;
    colour.imageLayout = colour.resolveImageLayout = as_colour.layout;
    colour.resolveImageView = target->resolved.view;
    colour.resolveMode =
        is_multisampled(target) ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE;
    colour.clearValue = clears[1];
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = area,
                                  .layerCount = 1,
                                  .colorAttachmentCount = !target->desc.shadow_maps,
                                  .pColorAttachments = &colour,
                                  .pDepthAttachment = &depth};
    vkCmdBeginRendering(draws, &info);
}

void vk_target_begin(const vk_target *target, VkCommandBuffer draws, uint32_t layer,
                     const float colour[4], float depth)
{
    reuse(draws, &target->depth, layer, as_depth,
          target->desc.shadow_maps ? as_shadow_map.stages : 0);
    reuse(draws, &target->colour, 0, as_colour, as_source.stages);
    reuse(draws, &target->resolved, 0, as_colour, as_source.stages);

    VkClearValue clears[3] = {{.depthStencil.depth = depth}};
    if (colour)
        memcpy(clears[1].color.float32, colour, sizeof clears[1].color.float32);
    const VkRect2D area = {.extent = {(uint32_t)target->width, (uint32_t)target->height}};
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = target->render_pass,
                                        .framebuffer = target->framebuffers[layer],
                                        .renderArea = area,
                                        .clearValueCount = count_attachments(target),
                                        .pClearValues = clears};
    if (target->render_pass)
        vkCmdBeginRenderPass(draws, &info, VK_SUBPASS_CONTENTS_INLINE);
    else
        begin_dynamic_rendering(target, draws, layer, area, clears);

    const float width = (float)target->width, height = (float)target->height;
    const VkViewport usual = {0, 0, width, height, 0, 1};
    const VkViewport flipped = {0, height, width, -height, 0, 1};
    vkCmdSetViewport(draws, 0, 1, target->desc.flipped_viewport ? &flipped : &usual);
    vkCmdSetScissor(draws, 0, 1, &area);
}

void vk_target_end(const vk_target *target, VkCommandBuffer draws, uint32_t layer)
{
    if (target->render_pass)
        vkCmdEndRenderPass(draws);
    else
        vkCmdEndRendering(draws);
    if (target->desc.shadow_maps)
        vk_image_barrier(draws, target->depth.handle, VK_IMAGE_ASPECT_DEPTH_BIT, layer, as_depth,
                         as_shadow_map);
    else
        vk_image_barrier(draws, vk_target_picture(target), VK_IMAGE_ASPECT_COLOR_BIT, 0, as_colour,
                         as_source);
}

VkImage vk_target_picture(const vk_target *target)
{
    return is_multisampled(target) ? target->resolved.handle : target->colour.handle;
}

void vk_target_copy(const vk_target *target, VkCommandBuffer draws, VkBuffer buffer)
{
    const VkBufferImageCopy whole = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {(uint32_t)target->width, (uint32_t)target->height, 1}};
    const VkBufferMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                           .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                           .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
                                           .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .buffer = buffer,
                                           .size = VK_WHOLE_SIZE};
    vkCmdCopyImageToBuffer(draws, vk_target_picture(target), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           buffer, 1, &whole);
    vkCmdPipelineBarrier(draws, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 0,
                         NULL, 1, &to_host, 0, NULL);
}
