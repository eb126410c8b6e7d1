/* Passes and their draw calls. The host's go into its `draws`, and our own into its `uploads`. */
#include "vk_device.h"

bool trn_vk_clamps_depth(terrain_device *device)
{
    const terrain_vulkan_target *target = trn_vk_of(device)->target;
    return target && target->desc.depth_clamp;
}

bool trn_vk_begin_pass(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_pass *pass = &self->pass;
    *pass = (trn_vk_pass){.desc = *desc};
    if (!self->uploads)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Call terrain_vulkan_begin_frame before any pass.");
    if (desc->off_screen || desc->receive) {
        pass->commands = self->uploads;
        trn_vk_record_uploads(self);
        return !desc->receive || trn_vk_open_capture(self, error);
    }
    if (!self->target)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Call terrain_vulkan_draw_into in each frame before drawing.");
    pass->target = self->target;
    pass->commands = self->draws;
    /* A later update's uploads would run ahead of these draws, and change what they read. */
    device->refuses_updates |= self->draws != VK_NULL_HANDLE;
    return true;
}

void trn_vk_begin_own_render_pass(trn_vk_device *self, VkFramebuffer framebuffer, VkExtent2D size)
{
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = self->pass.target->desc.render_pass,
                                        .framebuffer = framebuffer, .renderArea = {.extent = size}};
    self->api.CmdBeginRenderPass(self->uploads, &info, VK_SUBPASS_CONTENTS_INLINE);
    self->api.CmdSetViewport(self->uploads, 0, 1,
                             &(VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1});
    self->api.CmdSetScissor(self->uploads, 0, 1, &info.renderArea);
    self->pass.in_own_render_pass = true;
}

void trn_vk_end_own_render_pass(trn_vk_device *self)
{
    if (self->pass.in_own_render_pass)
        self->api.CmdEndRenderPass(self->uploads);
    self->pass.in_own_render_pass = false;
}

/* `texture` may be NULL. */
static void draw_into_texture(trn_vk_device *self, trn_vk_texture *texture)
{
    const VkImageLayout resting = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    trn_vk_pass *pass = &self->pass;
    trn_vk_end_own_render_pass(self);
    if (pass->drawn_into == texture)
        return;
    if (pass->drawn_into)
        trn_vk_change_layout(self, pass->drawn_into, drawn, resting);
    if (texture)
        trn_vk_change_layout(self, texture, resting, drawn);
    pass->drawn_into = texture;
}

void trn_vk_end_pass(terrain_device *device)
{
    draw_into_texture(trn_vk_of(device), NULL);
}

void trn_vk_set_target(terrain_device *device, const terrain_texture *array, int32_t slice)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_texture *texture = trn_vk_find(self, array->handle);
    draw_into_texture(self, texture);
    self->pass.target = trn_vk_target_for(self, texture);
    self->pass.slice = slice;
}

void trn_vk_use_pipeline(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings)
{
    trn_vk_device *self = trn_vk_of(device);
    self->pass.program = trn_vk_find(self, pipeline);
    self->pass.raster = *raster;
    self->pass.bindings = *bindings;
    self->pass.bound = VK_NULL_HANDLE;
}

static VkDeviceSize use_buffer(const trn_vk_device *self, const trn_vk_buffer *buffer)
{
    if (buffer->span.chunk)
        buffer->span.chunk->last_frame = self->frame;
    return buffer->span.offset;
}

static void bind_stream(trn_vk_device *self, uint32_t binding, const terrain_vertex_stream *stream)
{
    if (!stream->layout)
        return;
    const trn_vk_buffer *buffer = trn_vk_find(self, stream->buffer);
    const VkDeviceSize offset =
        use_buffer(self, buffer) + (VkDeviceSize)stream->first * stream->layout->stride;
    self->api.CmdBindVertexBuffers(self->pass.commands, binding, 1, &buffer->buffer, &offset);
}

static void record_draw(trn_vk_device *self, const terrain_draw_call *call)
{
    VkCommandBuffer commands = self->pass.commands;
    const uint32_t instances = call->instances.layout ? (uint32_t)call->instance_count : 1;
    const trn_vk_buffer *indices = trn_vk_find(self, call->indices);
    bind_stream(self, 0, &call->vertices);
    bind_stream(self, 1, &call->instances);
    if (indices) {
        self->api.CmdBindIndexBuffer(commands, indices->buffer, use_buffer(self, indices),
                                     VK_INDEX_TYPE_UINT32);
        self->api.CmdDrawIndexed(commands, (uint32_t)call->count, instances, (uint32_t)call->first,
                                 0, 0);
    } else {
        self->api.CmdDraw(commands, (uint32_t)call->count, instances, (uint32_t)call->first, 0);
    }
}

static bool bind_pipeline(trn_vk_device *self, VkPipeline pipeline, terrain_error *error)
{
    trn_vk_pass *pass = &self->pass;
    if (pipeline == pass->bound)
        return true;
    self->api.CmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (!trn_vk_bind_descriptors(self, error))
        return false;
    if (pass->bindings.set_uniforms)
        pass->bindings.set_uniforms(pass->bindings.user, 0);
    pass->bound = pipeline;
    return true;
}

/* A buffer that was made during the pass has to be filled outside any render pass. */
static void enter_slice(trn_vk_device *self)
{
    trn_vk_pass *pass = &self->pass;
    const trn_vk_texture *texture = pass->drawn_into;
    if (pass->in_own_render_pass)
        return;
    trn_vk_record_uploads(self);
    trn_vk_begin_own_render_pass(
        self, texture->slices[pass->slice].framebuffer,
        (VkExtent2D){(uint32_t)texture->shape.width, (uint32_t)texture->shape.height});
}

bool trn_vk_draw(terrain_device *device, const terrain_draw_call *call, terrain_error *error)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_pass *pass = &self->pass;
    if (!trn_vk_works(self, error))
        return false;
    VkPipeline pipeline =
        trn_vk_pipeline_for(self, pass->program, &pass->raster, call->primitive, error);
    if (!pipeline)
        return false;
    if (!pass->commands)
        return true;
    if (pass->desc.off_screen)
        enter_slice(self);
    if (!bind_pipeline(self, pipeline, error))
        return false;
    if (pass->desc.receive)
        trn_vk_begin_capture(self);
    record_draw(self, call);
    return !pass->desc.receive || trn_vk_end_capture(self, error);
}
