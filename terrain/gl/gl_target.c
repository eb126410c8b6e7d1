#include "gl/gl_target.h"

/* Where there are several viewports, glViewport and glEnable would overwrite them all. */
static void set_first_viewport(const trn_gl_context *gl, const GLfloat box[4], bool scissors)
{
    const GladGLContext *api = &gl->api;
    if (api->ViewportIndexedfv) {
        api->ViewportIndexedfv(0, box);
        (scissors ? api->Enablei : api->Disablei)(GL_SCISSOR_TEST, 0);
    } else if (api->ViewportIndexedfvOES) {
        api->ViewportIndexedfvOES(0, box);
        (scissors ? api->EnableiOES : api->DisableiOES)(GL_SCISSOR_TEST, 0);
    } else {
        api->Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
        (scissors ? api->Enable : api->Disable)(GL_SCISSOR_TEST);
    }
}

static void set_clip_control(const GladGLContext *api, GLint origin, GLint depth_mode)
{
    (api->ClipControl ? api->ClipControl : api->ClipControlEXT)((GLenum)origin, (GLenum)depth_mode);
}

void trn_gl_target_enter(const trn_gl_context *gl, trn_gl_target *target)
{
    const GladGLContext *api = &gl->api;
    api->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target->host_framebuffer);
    api->GetFloatv(GL_VIEWPORT, target->host_viewport);
    target->host_scissors = api->IsEnabled(GL_SCISSOR_TEST);
    if (!target->framebuffer)
        api->GenFramebuffers(1, &target->framebuffer);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    target->host_origin = GL_LOWER_LEFT;
    if (api->ClipControl || api->ClipControlEXT)
        api->GetIntegerv(GL_CLIP_ORIGIN, &target->host_origin);
    if (target->host_origin != GL_LOWER_LEFT) {
        api->GetIntegerv(GL_CLIP_DEPTH_MODE, &target->host_depth_mode);
        set_clip_control(api, GL_LOWER_LEFT, target->host_depth_mode);
    }
}

void trn_gl_target_size(const trn_gl_context *gl, GLsizei width, GLsizei height)
{
    set_first_viewport(gl, (const GLfloat[4]){0, 0, (GLfloat)width, (GLfloat)height}, false);
}

void trn_gl_target_read(const trn_gl_context *gl, const trn_gl_target *target, GLsizei width,
                        GLsizei height, void *pixels)
{
    static const GLenum names[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                   GL_PACK_SKIP_PIXELS};
    const GladGLContext *api = &gl->api;
    GLint framebuffer = 0, buffer = 0, packing[TRN_COUNT(names)];
    api->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &framebuffer);
    api->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
    for (size_t i = 0; i < TRN_COUNT(names); i++) {
        api->GetIntegerv(names[i], &packing[i]);
        api->PixelStorei(names[i], names[i] == GL_PACK_ALIGNMENT);
    }
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)buffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
    for (size_t i = 0; i < TRN_COUNT(names); i++)
        api->PixelStorei(names[i], packing[i]);
}

void trn_gl_target_leave(const trn_gl_context *gl, const trn_gl_target *target)
{
    /* Or the framebuffer would keep what is attached from ever being freed. */
    gl->api.FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target->host_framebuffer);
    set_first_viewport(gl, target->host_viewport, target->host_scissors);
    if (target->host_origin != GL_LOWER_LEFT)
        set_clip_control(&gl->api, target->host_origin, target->host_depth_mode);
}
