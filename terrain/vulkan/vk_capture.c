/* Reads back the triangles of a draw, through transform feedback. The host runs the commands. */
#include "vk_device.h"

enum {
    TRIANGLE_BYTES = 9 * sizeof(float),
    /* The buffer starts with the count of the bytes that were written after this. */
    COUNTER_BYTES = 256
};

bool trn_vk_open_capture(trn_vk_device *self, terrain_error *error)
{
    static const char what[] = "captured triangles";
    if (!self->host.run_uploads || !self->api.CmdBeginTransformFeedbackEXT)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Capturing triangles with Vulkan needs terrain_vulkan_desc.run_uploads, "
                           "and a device with VK_EXT_transform_feedback enabled.");
    self->pass.target = &self->own_targets[TRN_VK_INTO_NOTHING];
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = self->pass.target->desc.render_pass,
                                          .width = 1, .height = 1, .layers = 1};
    if (!self->empty_framebuffer &&
        !TRN_VK_CREATE(self, Framebuffer, &info, &self->empty_framebuffer, what, error))
        return false;
    const VkDeviceSize bytes =
        COUNTER_BYTES + (VkDeviceSize)self->pass.desc.most_triangles * TRIANGLE_BYTES;
    if (self->captured && self->captured->span.size >= bytes)
        return true;
    trn_vk_retire(self, self->captured);
    self->captured =
        trn_vk_make_buffer(self, bytes,
                           VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                               VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT,
                           TRN_VK_FOR_READING, what, error);
    return self->captured != NULL;
}

void trn_vk_begin_capture(trn_vk_device *self)
{
    const VkDeviceSize offset = COUNTER_BYTES, room = self->captured->span.size - offset;
    memset(self->captured->memory.mapped, 0, COUNTER_BYTES);
    trn_vk_record_uploads(self);
    trn_vk_begin_own_render_pass(self, self->empty_framebuffer, (VkExtent2D){1, 1});
    self->api.CmdBindTransformFeedbackBuffersEXT(self->uploads, 0, 1, &self->captured->buffer,
                                                 &offset, &room);
    self->api.CmdBeginTransformFeedbackEXT(self->uploads, 0, 0, NULL, NULL);
}

bool trn_vk_end_capture(trn_vk_device *self, terrain_error *error)
{
    trn_vk_pass *pass = &self->pass;
    self->api.CmdEndTransformFeedbackEXT(self->uploads, 0, 1, &self->captured->buffer,
                                         &(VkDeviceSize){0});
    trn_vk_end_own_render_pass(self);
    trn_vk_show_to_host(self, VK_PIPELINE_STAGE_TRANSFORM_FEEDBACK_BIT_EXT,
                        VK_ACCESS_TRANSFORM_FEEDBACK_WRITE_BIT_EXT |
                            VK_ACCESS_TRANSFORM_FEEDBACK_COUNTER_WRITE_BIT_EXT);
    pass->commands = self->uploads = self->host.run_uploads(self->host.user, self->uploads);
    pass->bound = VK_NULL_HANDLE;
    if (!self->uploads) {
        trn_vk_set_error(&self->device.failure, TERRAIN_ERROR_GRAPHICS,
                         "run_uploads failed, so uploads or the device are lost. Destroy the "
                         "renderer, and make another.");
        return trn_vk_works(self, error);
    }
    const unsigned char *mapped = self->captured->memory.mapped;
    uint32_t bytes;
    memcpy(&bytes, mapped, sizeof bytes);
    if (bytes >= TRIANGLE_BYTES)
        pass->desc.receive(pass->desc.user, pass->desc.origin,
                           (const void *)(mapped + COUNTER_BYTES), bytes / TRIANGLE_BYTES);
    return true;
}
