/* The calls that mark out the host's frames. */
#include "vk_device.h"

static void note_finished(trn_vk_device *self, uint64_t frame)
{
    if (frame > self->finished_frame)
        self->finished_frame = frame;
    trn_vk_destroy_retired(self);
    trn_vk_trim_chunks(self, &self->staging, false);
    trn_vk_trim_chunks(self, &self->streaming, false);
}

bool terrain_vulkan_begin_frame(terrain_renderer *renderer, VkCommandBuffer uploads,
                                terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (!self || !trn_vk_works(self, error))
        return false;
    if (!uploads)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A frame needs a command buffer for its uploads.");
    if (self->uploads)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Call terrain_vulkan_end_frame before beginning another.");
    const uint32_t in_flight = self->host.frames_in_flight;
    note_finished(self, self->frame > in_flight ? self->frame - in_flight : 0);
    self->uploads = uploads;
    self->device.refuses_updates = false;
    return true;
}

bool terrain_vulkan_end_frame(terrain_renderer *renderer, terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (!self)
        return false;
    if (!self->uploads)
        return trn_vk_works(self, error) &&
               TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT, "No frame has been begun.");
    trn_vk_record_uploads(self);
    self->frame++;
    self->uploads = self->draws = VK_NULL_HANDLE;
    self->target = NULL;
    self->sets_used = self->stamps_used = 0;
    /* With a chunk for each frame, a steady run soon has all that it will need. */
    self->staging.current = self->streaming.current = NULL;
    self->device.refuses_updates = true;
    self->device.rehearsing = false;
    return trn_vk_works(self, error);
}

bool terrain_vulkan_frames_finished(terrain_renderer *renderer, terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (self)
        note_finished(self, self->frame - 1);
    return self != NULL;
}

bool terrain_vulkan_draw_into(terrain_vulkan_target *target, VkCommandBuffer draws,
                              terrain_error *error)
{
    if (!target)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Drawing needs a target.");
    trn_vk_device *self = target->device;
    if (!trn_vk_works(self, error))
        return false;
    if (!self->uploads)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Call terrain_vulkan_begin_frame before choosing a target.");
    if (draws == self->uploads)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Draws need a command buffer other than the frame's uploads, as a pass "
                           "may add to those.");
    self->target = target;
    self->draws = draws;
    self->device.rehearsing = !draws;
    return true;
}
