/* Timestamps. A handle is the frame's number and the stamp's within it, so it owns nothing. */
#include "vk_device.h"

enum {
    STAMPS_A_FRAME = 256,
    /* Frames whose stamps are kept: more than can be in flight. */
    STAMPED_FRAMES = 2 * TERRAIN_VULKAN_MAX_FRAMES,
    /* Handles repeat after this many frames. */
    FRAME_PERIOD = 1 << 23
};

bool trn_vk_open_timestamps(trn_vk_device *self, uint32_t valid_bits, terrain_error *error)
{
    const VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = STAMPED_FRAMES * STAMPS_A_FRAME};
    self->device.has_timestamps = valid_bits > 0;
    self->timestamp_mask = valid_bits < 64 ? ((uint64_t)1 << valid_bits) - 1 : UINT64_MAX;
    return valid_bits == 0 ||
           TRN_VK_CREATE(self, QueryPool, &info, &self->timestamps, "timestamps", error);
}

void trn_vk_write_timestamp(terrain_device *device, terrain_handle *stamp)
{
    trn_vk_device *self = trn_vk_of(device);
    *stamp = 0;
    if (!self->pass.commands || self->stamps_used == STAMPS_A_FRAME)
        return;
    const uint32_t number =
        (uint32_t)(self->frame % FRAME_PERIOD) * STAMPS_A_FRAME + self->stamps_used++;
    const uint32_t query = number % (STAMPED_FRAMES * STAMPS_A_FRAME);
    trn_vk_end_own_render_pass(self);
    self->api.CmdResetQueryPool(self->uploads, self->timestamps, query, 1);
    self->api.CmdWriteTimestamp(self->pass.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                self->timestamps, query);
    *stamp = number + 1;
}

bool trn_vk_read_timestamp(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds)
{
    trn_vk_device *self = trn_vk_of(device);
    const uint32_t number = stamp - 1;
    const uint64_t age = (self->frame - number / STAMPS_A_FRAME) % FRAME_PERIOD;
    /* Until its frame has finished, the query may still hold an older time. */
    if (!stamp || age >= STAMPED_FRAMES || self->frame - age > self->finished_frame ||
        !trn_vk_works(self, NULL))
        return false;
    uint64_t ticks = 0;
    const VkResult result = self->api.GetQueryPoolResults(
        self->host.device, self->timestamps, number % (STAMPED_FRAMES * STAMPS_A_FRAME), 1,
        sizeof ticks, &ticks, sizeof ticks, VK_QUERY_RESULT_64_BIT);
    /* A double holds 48 bits of ticks exactly, and a pass seldom spans their wrapping round. */
    ticks &= self->timestamp_mask & (((uint64_t)1 << 48) - 1);
    *nanoseconds = (uint64_t)((double)ticks * self->limits.timestampPeriod);
    return trn_vk_check(self, result, "a timestamp", NULL);
}
