#include "gl/target.h"

#include "gl/png.h"
#include "system/fail.h"

#include <stdlib.h>

static GLuint attach(const gl_target_desc *desc, GLenum attachment, GLenum format)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples > 1 ? desc->samples : 0, format,
                                     desc->width, desc->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

bool gl_target_create(gl_target *target, const gl_target_desc *desc, terrain_error *error)
{
    gl_target_desc own = *desc;
    own.colour_format = own.colour_format ? own.colour_format : GL_RGBA8;
    own.depth_format = own.depth_format ? own.depth_format : GL_DEPTH_COMPONENT24;
    *target = (gl_target){0};

    GLint max_side = 0, max_samples = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &max_side);
    glGetIntegerv(GL_MAX_SAMPLES, &max_samples);
    if (own.width < 1 || own.height < 1 || own.width > max_side || own.height > max_side)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT,
                         "A picture of %dx%d cannot be drawn: each side must be from 1 to %d.",
                         own.width, own.height, max_side);
    if (own.samples > max_samples)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT,
                         "This driver offers %d samples a pixel, not %d.", max_samples,
                         own.samples);

    const bool stencil =
        own.depth_format == GL_DEPTH24_STENCIL8 || own.depth_format == GL_DEPTH32F_STENCIL8;
    target->desc = own;
    glGenFramebuffers(1, &target->framebuffer);
    gl_target_bind(target);
    target->colour = attach(&own, GL_COLOR_ATTACHMENT0, own.colour_format);
    target->depth =
        attach(&own, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, own.depth_format);
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gl_target_destroy(target);
    return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "The driver cannot make a framebuffer of %dx%d (status 0x%x).", own.width,
                     own.height, status);
}

void gl_target_destroy(gl_target *target)
{
    if (target->framebuffer) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteRenderbuffers(1, &target->colour);
        glDeleteRenderbuffers(1, &target->depth);
    }
    *target = (gl_target){0};
}

void gl_target_bind(const gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->desc.width, target->desc.height);
}

static void flip_rows(uint8_t *pixels, size_t row_bytes, size_t rows)
{
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + row * row_bytes, *lower = pixels + (rows - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
}

bool gl_target_read(const gl_target *target, uint8_t *rgba, terrain_error *error)
{
    const GLint width = target->desc.width, height = target->desc.height;
    gl_target resolved = {0};
    if (target->desc.samples > 1) {
        gl_target_desc desc = target->desc;
        desc.samples = 0;
        if (!gl_target_create(&resolved, &desc, error))
            return false;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    gl_target_bind(resolved.framebuffer ? &resolved : target);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    gl_target_destroy(&resolved);
    gl_target_bind(target);
    flip_rows(rgba, (size_t)width * 4, (size_t)height);

    const GLenum code = glGetError();
    return code == GL_NO_ERROR ||
           DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "OpenGL reported error 0x%x while drawing or reading the picture.", code);
}

bool gl_target_commit_png(const gl_target *target, terrain_output *output, terrain_error *error)
{
    const int32_t width = target->desc.width, height = target->desc.height;
    uint8_t *rgba = calloc((size_t)width * (size_t)height, 4);
    if (!rgba)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to read the picture.");
    const bool written =
        gl_target_read(target, rgba, error) && gl_commit_png(output, width, height, rgba, error);
    free(rgba);
    return written;
}
