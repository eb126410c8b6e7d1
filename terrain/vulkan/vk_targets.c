/* The kinds of render pass that pipelines are made for: the host's, and our own, which have no
 * `device`. */
#include "vk_device.h"

/* The barriers of vk_pass.c serve all of a texture's slices at once, so this needs none. */
static bool make_own_target(trn_vk_device *self, trn_vk_own_target which, VkFormat format,
                            terrain_error *error)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    terrain_vulkan_target_desc *desc = &self->own_targets[which].desc;
    desc->colour_count = format != VK_FORMAT_UNDEFINED;
    desc->samples = VK_SAMPLE_COUNT_1_BIT;
    const VkAttachmentDescription attachment = {.format = format,
                                                .samples = desc->samples,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                .initialLayout = layout,
                                                .finalLayout = layout};
    const VkAttachmentReference colour = {0, layout};
    const VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                          .colorAttachmentCount = desc->colour_count,
                                          .pColorAttachments = &colour};
    const VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = desc->colour_count,
        .pAttachments = &attachment, .subpassCount = 1, .pSubpasses = &subpass};
    return TRN_VK_CREATE(self, RenderPass, &info, &desc->render_pass, "a render pass", error);
}

bool trn_vk_open_own_targets(trn_vk_device *self, terrain_error *error)
{
    return make_own_target(self, TRN_VK_INTO_RGBA8, trn_vk_format(TERRAIN_TEXEL_RGBA8), error) &&
           make_own_target(self, TRN_VK_INTO_RG32UI, trn_vk_format(TERRAIN_TEXEL_RG32UI), error) &&
           make_own_target(self, TRN_VK_INTO_NOTHING, VK_FORMAT_UNDEFINED, error);
}

void trn_vk_close_targets(trn_vk_device *self)
{
    while (self->targets)
        terrain_vulkan_target_destroy(self->targets);
    for (int which = 0; which < TRN_VK_OWN_TARGETS; which++)
        TRN_VK_DESTROY(self, RenderPass, self->own_targets[which].desc.render_pass);
}

static bool check_target(const trn_vk_device *self, const terrain_vulkan_target_desc *desc,
                         terrain_error *error)
{
    if (desc->colour_count > TERRAIN_VULKAN_MAX_ATTACHMENTS)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A target has at most %d colour attachments, not %u.",
                           TERRAIN_VULKAN_MAX_ATTACHMENTS, desc->colour_count);
    bool has_format = desc->depth_format != VK_FORMAT_UNDEFINED;
    for (uint32_t i = 0; i < desc->colour_count; i++)
        has_format |= desc->colour_formats[i] != VK_FORMAT_UNDEFINED;
    if (!desc->render_pass && !has_format)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A target needs a render pass, or the formats for dynamic rendering.");
    const uint32_t samples = (uint32_t)desc->samples;
    if (samples & (samples - 1) || samples > VK_SAMPLE_COUNT_64_BIT)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A target's samples are a power of two up to 64, not %u.", samples);
    if (desc->depth_clamp && !self->features.depthClamp)
        return TRN_VK_FAIL(
            error, TERRAIN_ERROR_ARGUMENT,
            "A target with depth_clamp needs depthClamp among the renderer's features.");
    return true;
}

terrain_vulkan_target *terrain_vulkan_target_create(terrain_renderer *renderer,
                                                    const terrain_vulkan_target_desc *desc,
                                                    terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (!self || !trn_vk_check_struct(desc, sizeof *desc, "terrain_vulkan_target_desc", error) ||
        !check_target(self, desc, error))
        return NULL;
    terrain_vulkan_target *target = trn_vk_new(self, sizeof *target, error);
    if (!target)
        return NULL;
    *target = (terrain_vulkan_target){self, self->targets, .desc = *desc};
    if (!desc->samples)
        target->desc.samples = VK_SAMPLE_COUNT_1_BIT;
    if (desc->depth_stencil) {
        target->depth_stencil = *desc->depth_stencil;
        target->depth_stencil.pNext = NULL;
        target->desc.depth_stencil = &target->depth_stencil;
    }
    if (desc->blending) {
        memcpy(target->blending, desc->blending, desc->colour_count * sizeof *desc->blending);
        target->desc.blending = target->blending;
    }
    return self->targets = target;
}

void terrain_vulkan_target_destroy(terrain_vulkan_target *target)
{
    if (!target)
        return;
    trn_vk_device *self = target->device;
    terrain_vulkan_target **link = &self->targets;
    while (*link != target)
        link = &(*link)->next;
    *link = target->next;
    if (self->target == target)
        self->target = NULL;
    trn_vk_retire_pipelines(self, target);
    trn_vk_free(self, target);
}
