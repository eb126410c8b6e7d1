#include "vulkan/host_frames.h"

static bool make_frame(vk_frame *frame, const vk_context *context, terrain_error *error)
{
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          context->queue_family};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!vk_succeeded(vkCreateCommandPool(context->device, &pool, NULL, &frame->pool),
                      "make a command pool", error))
        return false;
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                NULL, frame->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                                1};
    return vk_succeeded(vkAllocateCommandBuffers(context->device, &buffer, &frame->uploads),
                        "make a command buffer", error) &&
           vk_succeeded(vkAllocateCommandBuffers(context->device, &buffer, &frame->draws),
                        "make a command buffer", error) &&
           vk_succeeded(vkCreateFence(context->device, &fence, NULL, &frame->finished),
                        "make a fence", error);
}

bool vk_frames_create(vk_frames *frames, const vk_context *context, uint32_t count,
                      terrain_error *error)
{
    *frames = (vk_frames){.context = context, .count = count};
    for (uint32_t i = 0; i < count; i++)
        if (!make_frame(&frames->all[i], context, error))
            return false;
    const VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = 2 * count};
    return context->timestamp_bits == 0 ||
           vk_succeeded(vkCreateQueryPool(context->device, &queries, NULL, &frames->timestamps),
                        "make a query pool", error);
}

void vk_frames_destroy(vk_frames *frames)
{
    if (!frames->context)
        return;
    VkDevice device = frames->context->device;
    vk_frames_finish(frames, NULL);
    for (uint32_t i = 0; i < frames->count; i++) {
        vkDestroyCommandPool(device, frames->all[i].pool, NULL);
        vkDestroyFence(device, frames->all[i].finished, NULL);
    }
    vkDestroyQueryPool(device, frames->timestamps, NULL);
    *frames = (vk_frames){0};
}

static bool await_fence(const vk_context *context, VkFence fence, terrain_error *error)
{
    return vk_succeeded(vkWaitForFences(context->device, 1, &fence, VK_TRUE, UINT64_MAX),
                        "finish a frame", error) &&
           vk_succeeded(vkResetFences(context->device, 1, &fence), "reset a fence", error);
}

static bool await_frame(vk_frames *frames, uint32_t index, terrain_error *error)
{
    const vk_context *context = frames->context;
    vk_frame *frame = &frames->all[index];
    if (!frame->in_flight)
        return true;
    frame->in_flight = false;
    if (!await_fence(context, frame->finished, error))
        return false;
    uint64_t ticks[2];
    if (frames->timestamps &&
        vkGetQueryPoolResults(context->device, frames->timestamps, 2 * index, 2, sizeof ticks,
                              ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT) == VK_SUCCESS)
        frames->gpu_ms =
            (double)((ticks[1] - ticks[0]) & UINT64_MAX >> (64 - context->timestamp_bits)) *
            context->properties.limits.timestampPeriod / 1e6;
    return true;
}

bool vk_frames_await_next(vk_frames *frames, terrain_error *error)
{
    return await_frame(frames, (frames->current + 1) % frames->count, error);
}

bool vk_frames_finish(vk_frames *frames, terrain_error *error)
{
    bool finished = true;
    for (uint32_t i = 1; i <= frames->count; i++)
        finished &= await_frame(frames, (frames->current + i) % frames->count, error);
    return finished;
}

static bool begin_commands(VkCommandBuffer commands, terrain_error *error)
{
    const VkCommandBufferBeginInfo once = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vk_succeeded(vkBeginCommandBuffer(commands, &once), "begin a command buffer", error);
}

const vk_frame *vk_frames_begin(vk_frames *frames, terrain_error *error)
{
    if (!vk_frames_await_next(frames, error))
        return NULL;
    frames->current = (frames->current + 1) % frames->count;
    const vk_frame *frame = &frames->all[frames->current];
    if (!vk_succeeded(vkResetCommandPool(frames->context->device, frame->pool, 0),
                      "reset a command pool", error) ||
        !begin_commands(frame->uploads, error) || !begin_commands(frame->draws, error))
        return NULL;
    if (frames->timestamps) {
        vkCmdResetQueryPool(frame->uploads, frames->timestamps, 2 * frames->current, 2);
        vkCmdWriteTimestamp(frame->uploads, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                            frames->timestamps, 2 * frames->current);
    }
    return frame;
}

/* Ends the command buffers too. */
static bool submit_commands(const vk_frames *frames, const VkSubmitInfo *batch,
                            terrain_error *error)
{
    for (uint32_t i = 0; i < batch->commandBufferCount; i++)
        if (!vk_succeeded(vkEndCommandBuffer(batch->pCommandBuffers[i]), "record a frame", error))
            return false;
    return vk_succeeded(
        vkQueueSubmit(frames->context->queue, 1, batch, frames->all[frames->current].finished),
        "submit a frame", error);
}

bool vk_frames_submit(vk_frames *frames, VkSemaphore acquired, VkSemaphore drawn,
                      terrain_error *error)
{
    vk_frame *frame = &frames->all[frames->current];
    if (frames->timestamps)
        vkCmdWriteTimestamp(frame->draws, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, frames->timestamps,
                            2 * frames->current + 1);
    const VkSubmitInfo batch = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = acquired != VK_NULL_HANDLE,
        .pWaitSemaphores = &acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
        .commandBufferCount = 2,
        .pCommandBuffers = (const VkCommandBuffer[]){frame->uploads, frame->draws},
        .signalSemaphoreCount = drawn != VK_NULL_HANDLE,
        .pSignalSemaphores = &drawn};
    frame->in_flight = submit_commands(frames, &batch, error);
    return frame->in_flight;
}

VkCommandBuffer vk_frames_run_uploads(void *frames, VkCommandBuffer uploads)
{
    const vk_frames *self = frames;
    const VkSubmitInfo batch = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &uploads};
    const bool run = submit_commands(self, &batch, NULL) &&
                     await_fence(self->context, self->all[self->current].finished, NULL) &&
                     begin_commands(uploads, NULL);
    return run ? uploads : VK_NULL_HANDLE;
}
