/* Passes, their draw calls, and timing them. */
#include "base/numbers.h"
#include "gl/gl_device.h"

bool trn_gl_clamps_depth(terrain_device *device)
{
    const trn_gl_context *gl = &trn_gl_of(device)->gl;
    return !gl->es && gl->api.IsEnabled(GL_DEPTH_CLAMP);
}

bool trn_gl_begin_pass(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error)
{
    trn_gl_device *self = trn_gl_of(device);
    self->in_pass = true;
    self->pass = *desc;
    trn_gl_draw_begin(&self->gl, &self->state, desc->restore_state);
    self->gl.api.BindVertexArray(self->vertex_array);
    if (desc->receive || desc->off_screen)
        trn_gl_target_enter(&self->gl, &self->target);
    if (!desc->receive)
        return true;
    self->gl.api.Enable(GL_RASTERIZER_DISCARD);
    trn_gl_target_size(&self->gl, 1, 1);
    return trn_gl_capture_open(&self->capture, &self->gl, desc->most_triangles, error);
}

void trn_gl_end_pass(terrain_device *device)
{
    trn_gl_device *self = trn_gl_of(device);
    if (self->pass.receive) {
        trn_gl_capture_close(&self->capture, &self->gl.api);
        self->gl.api.Disable(GL_RASTERIZER_DISCARD);
    }
    if (self->pass.receive || self->pass.off_screen)
        trn_gl_target_leave(&self->gl, &self->target);
    trn_gl_draw_end(&self->gl, &self->state);
    self->in_pass = false;
}

void trn_gl_set_target(terrain_device *device, const terrain_texture *array, int32_t slice)
{
    const trn_gl_context *gl = &trn_gl_of(device)->gl;
    gl->api.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->handle, 0,
                                    slice);
    trn_gl_target_size(gl, array->width, array->height);
}

bool trn_gl_read_texture(terrain_device *device, const terrain_texture *texture, void *texels)
{
    trn_gl_device *self = trn_gl_of(device);
    trn_gl_target_enter(&self->gl, &self->target);
    trn_gl_set_target(device, texture, 0);
    trn_gl_target_read(&self->gl, &self->target, texture->width, texture->height, texels);
    trn_gl_target_leave(&self->gl, &self->target);
    return true;
}

void trn_gl_use_pipeline(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings)
{
    trn_gl_device *self = trn_gl_of(device);
    const GladGLContext *api = &self->gl.api;
    api->UseProgram(pipeline);
    trn_gl_set_raster(&self->gl, &self->state, raster);
    const int32_t anisotropy = trn_least(bindings->anisotropy, self->gl.max_anisotropy);
    if (anisotropy > 0 && anisotropy != self->anisotropy) {
        self->anisotropy = anisotropy;
        api->SamplerParameteri(self->samplers[TERRAIN_FILTER_ANISOTROPIC],
                               GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
    }
    for (GLuint slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++) {
        const terrain_texture_binding *binding = &bindings->textures[slot];
        if (binding->texture)
            trn_gl_bind_texture(api, &self->state, slot, binding, self->samplers[binding->filter]);
    }
    for (GLuint slot = 0; slot < TERRAIN_BLOCK_SLOTS; slot++)
        if (bindings->blocks[slot])
            trn_gl_bind_block(api, &self->state, slot, bindings->blocks[slot]);
    if (bindings->set_uniforms) {
        api->ActiveTexture(GL_TEXTURE0);
        bindings->set_uniforms(bindings->user, pipeline);
    }
}

/* OpenGL takes offsets into buffers as pointers. */
static const char *as_pointer(size_t offset)
{
    return (const char *)offset; // NOLINT(performance-no-int-to-ptr)
}

/* Returns the next free location. OpenGL 4.1 has no base instance, so `first` is an offset. */
static GLuint point_at_stream(const GladGLContext *api, const terrain_vertex_stream *stream,
                              GLuint location, GLuint divisor)
{
    const terrain_vertex_layout *layout = stream->layout;
    if (!layout)
        return location;
    api->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    for (int32_t i = 0; i < layout->count; i++, location++) {
        const terrain_attribute *attribute = &layout->attributes[i];
        const char *start = as_pointer((size_t)stream->first * layout->stride + attribute->offset);
        if (attribute->type == TERRAIN_FLOATS)
            api->VertexAttribPointer(location, attribute->count, GL_FLOAT, GL_FALSE,
                                     (GLsizei)layout->stride, start);
        else
            api->VertexAttribIPointer(location, attribute->count,
                                      attribute->type == TERRAIN_UINTS ? GL_UNSIGNED_INT
                                                                       : GL_UNSIGNED_BYTE,
                                      (GLsizei)layout->stride, start);
        api->VertexAttribDivisor(location, divisor);
    }
    return location;
}

bool trn_gl_draw(terrain_device *device, const terrain_draw_call *call, terrain_error *error)
{
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_PATCHES};
    trn_gl_device *self = trn_gl_of(device);
    const GladGLContext *api = &self->gl.api;
    const GLuint attributes =
        point_at_stream(api, &call->instances, point_at_stream(api, &call->vertices, 0, 0), 1);
    while (self->enabled_attributes < attributes)
        api->EnableVertexAttribArray(self->enabled_attributes++);
    while (self->enabled_attributes > attributes)
        api->DisableVertexAttribArray(--self->enabled_attributes);
    if (call->primitive == TERRAIN_PATCHES)
        api->PatchParameteri(GL_PATCH_VERTICES, call->patch_points);

    if (self->pass.receive)
        trn_gl_capture_begin(&self->capture, api);
    const GLenum mode = modes[call->primitive];
    if (call->indices) {
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, call->indices);
        api->DrawElementsInstanced(mode, call->count, GL_UNSIGNED_INT,
                                   as_pointer((size_t)call->first * sizeof(uint32_t)),
                                   call->instance_count);
    } else if (call->instances.layout) {
        api->DrawArraysInstanced(mode, call->first, call->count, call->instance_count);
    } else {
        api->DrawArrays(mode, call->first, call->count);
    }
    return !self->pass.receive || trn_gl_capture_end(&self->capture, api, &self->pass, error);
}

void trn_gl_write_timestamp(terrain_device *device, terrain_handle *stamp)
{
    const GladGLContext *api = &trn_gl_of(device)->gl.api;
    if (!*stamp)
        api->GenQueries(1, stamp);
    api->QueryCounter(*stamp, GL_TIMESTAMP);
    /* llvmpipe gives every stamp in a batch the time at which the whole batch ends. */
    if (device->software)
        api->Flush();
}

bool trn_gl_read_timestamp(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds)
{
    const GladGLContext *api = &trn_gl_of(device)->gl.api;
    const GLuint hosts = trn_gl_swap_query_buffer(api, 0);
    GLuint finished = GL_FALSE;
    GLuint64 time = 0;
    api->GetQueryObjectuiv(stamp, GL_QUERY_RESULT_AVAILABLE, &finished);
    if (finished)
        api->GetQueryObjectui64v(stamp, GL_QUERY_RESULT, &time);
    trn_gl_swap_query_buffer(api, hosts);
    *nanoseconds = time;
    return finished;
}
