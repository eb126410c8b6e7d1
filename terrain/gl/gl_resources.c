/* Textures, samplers and buffers. */
#include "base/numbers.h"
#include "gl/gl_device.h"

typedef struct gl_format {
    GLint storage;
    GLenum channels, type;
} gl_format;

static const gl_format gl_formats[] = {
    [TERRAIN_TEXEL_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [TERRAIN_TEXEL_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TERRAIN_TEXEL_SRGB8_ALPHA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TERRAIN_TEXEL_RG16F] = {GL_RG16F, GL_RG, GL_HALF_FLOAT},
    [TERRAIN_TEXEL_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [TERRAIN_TEXEL_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [TERRAIN_TEXEL_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TERRAIN_TEXEL_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [TERRAIN_TEXEL_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

void trn_gl_make_samplers(trn_gl_device *self)
{
    const GladGLContext *api = &self->gl.api;
    api->GenSamplers(TERRAIN_FILTER_COUNT, self->samplers);
    for (terrain_filter filter = 0; filter < TERRAIN_FILTER_COUNT; filter++) {
        const GLuint sampler = self->samplers[filter];
        const bool tiles = filter == TERRAIN_FILTER_TILING || filter == TERRAIN_FILTER_ANISOTROPIC;
        const GLint magnify = filter == TERRAIN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
        api->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, magnify);
        api->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                               tiles ? GL_LINEAR_MIPMAP_LINEAR : magnify);
        api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, tiles ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, tiles ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        if (filter < TERRAIN_FILTER_SHADOW)
            continue;
        api->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        api->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC,
                               filter == TERRAIN_FILTER_SHADOW ? GL_LEQUAL : GL_GEQUAL);
    }
}

void trn_gl_free(terrain_device *device, terrain_resource_kind kind, terrain_handle handle)
{
    const GladGLContext *api = &trn_gl_of(device)->gl.api;
    if (device->abandoned || !handle)
        return;
    if (kind == TERRAIN_RESOURCE_TEXTURE)
        api->DeleteTextures(1, &handle);
    else if (kind == TERRAIN_RESOURCE_BUFFER)
        api->DeleteBuffers(1, &handle);
    else if (kind == TERRAIN_RESOURCE_PIPELINE)
        api->DeleteProgram(handle);
    else if (kind == TERRAIN_RESOURCE_TIMESTAMP)
        api->DeleteQueries(1, &handle);
}

/* Most updates upload nothing, so the state is touched only when one does. */
void trn_gl_begin_uploads(terrain_device *device, bool restore_state)
{
    trn_gl_of(device)->upload.restore = restore_state;
}

void trn_gl_end_uploads(terrain_device *device)
{
    trn_gl_upload_end(&trn_gl_of(device)->gl, &trn_gl_of(device)->upload);
}

static const GladGLContext *bind_for_upload(terrain_device *device, const terrain_texture *texture)
{
    trn_gl_device *self = trn_gl_of(device);
    trn_gl_upload_begin(&self->gl, &self->upload);
    self->gl.api.BindTexture(texture->slices ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                             texture->handle);
    return &self->gl.api;
}

bool trn_gl_make_texture(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error)
{
    const GladGLContext *api = &trn_gl_of(device)->gl.api;
    const gl_format *format = &gl_formats[texture->format];
    trn_gl_forget_errors(api);
    api->GenTextures(1, &texture->handle);
    bind_for_upload(device, texture);
    GLint level = 0;
    do {
        const GLsizei width = trn_most(texture->width >> level, 1);
        const GLsizei height = trn_most(texture->height >> level, 1);
        if (texture->slices)
            api->TexImage3D(GL_TEXTURE_2D_ARRAY, level, format->storage, width, height,
                            texture->slices, 0, format->channels, format->type, NULL);
        else
            api->TexImage2D(GL_TEXTURE_2D, level, format->storage, width, height, 0,
                            format->channels, format->type, NULL);
        level++;
    } while (texture->mipmapped && (texture->width | texture->height) >> level);
    api->TexParameteri(texture->slices ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL,
                       level - 1);
    if (trn_gl_check(api, what, error))
        return true;
    trn_texture_free(device, texture);
    return false;
}

void trn_gl_write_texture(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels)
{
    const GladGLContext *api = bind_for_upload(device, texture);
    const gl_format *format = &gl_formats[texture->format];
    const terrain_rect rect = area.rect;
    if (texture->slices)
        api->TexSubImage3D(GL_TEXTURE_2D_ARRAY, area.level, rect.column, rect.row, area.slice,
                           rect.width, rect.height, 1, format->channels, format->type, texels);
    else
        api->TexSubImage2D(GL_TEXTURE_2D, area.level, rect.column, rect.row, rect.width,
                           rect.height, format->channels, format->type, texels);
}

/* Only growth is checked, as checking clears the host's error flags too. */
static bool fill_bound_buffer(const GladGLContext *api, GLenum target, terrain_buffer *buffer,
                              const void *bytes, size_t count, const char *what,
                              terrain_error *error)
{
    if (count > buffer->room) {
        const size_t room = buffer->streamed ? 2 * count : count;
        trn_gl_forget_errors(api);
        api->BufferData(target, (GLsizeiptr)room, buffer->streamed ? NULL : bytes, GL_STATIC_DRAW);
        if (!trn_gl_check(api, what, error))
            return false;
        buffer->room = room;
        if (!buffer->streamed)
            return true;
    }
    api->BufferData(target, (GLsizeiptr)count, bytes, GL_STREAM_DRAW);
    return true;
}

bool trn_gl_write_buffer(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error)
{
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER};
    trn_gl_device *self = trn_gl_of(device);
    const GladGLContext *api = &self->gl.api;
    /* A pass has our vertex array bound, and puts the host's bindings back. */
    const bool needs_pass = !self->in_pass;
    if (needs_pass)
        trn_gl_begin_pass(device, &(terrain_device_pass){.restore_state = true}, NULL);
    if (!buffer->handle)
        api->GenBuffers(1, &buffer->handle);
    api->BindBuffer(targets[buffer->use], buffer->handle);
    const bool filled =
        fill_bound_buffer(api, targets[buffer->use], buffer, bytes, count, what, error);
    if (needs_pass)
        trn_gl_end_pass(device);
    return filled;
}
