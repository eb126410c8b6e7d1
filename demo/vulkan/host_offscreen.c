#include "vulkan/host_offscreen.h"

static bool make_target(vk_offscreen *self, const vk_target_desc *target, terrain_error *error)
{
    if (!vk_target_create(&self->target, self->frames.context, target, error))
        return false;
    terrain_vulkan_target_desc desc = vk_target_describe(&self->target);
    desc.depth_stencil = &(VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_EQUAL};
    self->picture = terrain_vulkan_target_create(self->renderer, &desc, error);
    return self->picture != NULL;
}

bool vk_offscreen_create(vk_offscreen *self, const vk_context *context,
                         terrain_vulkan_desc renderer, const vk_target_desc *target,
                         terrain_error *error)
{
    *self = (vk_offscreen){0};
    renderer.size = sizeof renderer;
    if (!renderer.get_instance_proc_addr)
        renderer.get_instance_proc_addr = vkGetInstanceProcAddr;
    if (!renderer.frames_in_flight)
        renderer.frames_in_flight = 2;
    renderer.instance = context->instance;
    renderer.physical_device = context->physical_device;
    renderer.device = context->device;
    renderer.queue_family = context->queue_family;
    renderer.features = &context->features;
    renderer.run_uploads = context->transform_feedback ? vk_frames_run_uploads : NULL;
    renderer.user = &self->frames;
    self->renderer = terrain_vulkan_renderer_create(&renderer, error);
    return self->renderer &&
           vk_frames_create(&self->frames, context, renderer.frames_in_flight, error) &&
           make_target(self, target, error);
}

void vk_offscreen_destroy(vk_offscreen *self)
{
    vk_frames_destroy(&self->frames);
    terrain_renderer_destroy(self->renderer);
    vk_target_destroy(&self->target);
    *self = (vk_offscreen){0};
}

bool vk_offscreen_retarget(vk_offscreen *self, const vk_target_desc *target, terrain_error *error)
{
    if (!vk_offscreen_finish(self, error))
        return false;
    terrain_vulkan_target_destroy(self->picture);
    self->picture = NULL;
    vk_target_destroy(&self->target);
    return make_target(self, target, error);
}

static void leave_render_pass(vk_offscreen *self)
{
    if (self->in_render_pass)
        vk_target_end(&self->target, self->frame->draws, 0);
    self->in_render_pass = false;
}

bool vk_offscreen_submit(vk_offscreen *self, terrain_error *error)
{
    if (!self->frame)
        return true;
    leave_render_pass(self);
    self->frame = NULL;
    return terrain_vulkan_end_frame(self->renderer, error) &&
           vk_frames_submit(&self->frames, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

bool vk_offscreen_next_frame(vk_offscreen *self, terrain_error *error)
{
    const vk_frame *frame =
        vk_offscreen_submit(self, error) ? vk_frames_begin(&self->frames, error) : NULL;
    if (!frame || !terrain_vulkan_begin_frame(self->renderer, frame->uploads, error))
        return false;
    self->frame = frame;
    return true;
}

bool vk_offscreen_finish(vk_offscreen *self, terrain_error *error)
{
    return vk_offscreen_submit(self, error) && vk_frames_finish(&self->frames, error) &&
           terrain_vulkan_frames_finished(self->renderer, error) &&
           vk_offscreen_next_frame(self, error);
}

bool vk_offscreen_clear(vk_offscreen *self, const terrain_camera *camera, terrain_error *error)
{
    vk_target *target = &self->target;
    leave_render_pass(self);
    if ((camera->width != target->width || camera->height != target->height) &&
        !((!target->width || vk_offscreen_finish(self, error)) &&
          vk_target_resize(target, camera->width, camera->height, error)))
        return false;
    vk_target_begin(target, self->frame->draws, 0, NULL, camera->reversed_depth ? 0 : 1);
    self->in_render_pass = true;
    return terrain_vulkan_draw_into(self->picture, self->frame->draws, error);
}

bool vk_offscreen_read(vk_offscreen *self, uint8_t *rgba, terrain_error *error)
{
    const vk_target *target = &self->target;
    const size_t row_bytes = 4 * (size_t)target->width, rows = (size_t)target->height;
    vk_mapped_buffer copy;
    bool read = vk_mapped_buffer_create(&copy, target->context, row_bytes * rows,
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT, error);
    if (read) {
        leave_render_pass(self);
        vk_target_copy(target, self->frame->draws, copy.handle);
        read = vk_offscreen_finish(self, error);
    }
    for (size_t row = 0; read && row < rows; row++)
        memcpy(rgba + row_bytes * (target->desc.flipped_viewport ? row : rows - 1 - row),
               (const uint8_t *)copy.bytes + row_bytes * row, row_bytes);
    vk_mapped_buffer_destroy(&copy, target->context);
    return read;
}
