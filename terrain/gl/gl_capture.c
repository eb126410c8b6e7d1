#include "gl/gl_capture.h"

enum {
    TRIANGLE_BYTES = 9 * sizeof(float)
};

static GLuint attach_pixel(const GladGLContext *api)
{
    GLint hosts = 0;
    GLuint pixel = 0;
    api->GetIntegerv(GL_RENDERBUFFER_BINDING, &hosts);
    api->GenRenderbuffers(1, &pixel);
    api->BindRenderbuffer(GL_RENDERBUFFER, pixel);
    api->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    api->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    api->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)hosts);
    return pixel;
}

bool trn_gl_capture_open(trn_gl_capture *capture, const trn_gl_context *gl, int32_t triangles,
                         terrain_error *error)
{
    const GladGLContext *api = &gl->api;
    trn_gl_forget_errors(api);
    *capture = (trn_gl_capture){.host_query_buffer = trn_gl_swap_query_buffer(api, 0),
                                .pixel = attach_pixel(api)};
    api->GetIntegerv(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, &capture->host_buffer);
    if (gl->es || gl->version >= 40) {
        api->GetIntegerv(GL_TRANSFORM_FEEDBACK_BINDING, &capture->host_object);
        api->GenTransformFeedbacks(1, &capture->object);
        api->BindTransformFeedback(GL_TRANSFORM_FEEDBACK, capture->object);
    } else {
        capture->host_range = trn_gl_read_range(api, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
                                                GL_TRANSFORM_FEEDBACK_BUFFER_START,
                                                GL_TRANSFORM_FEEDBACK_BUFFER_SIZE, 0);
    }
    api->GenQueries(1, &capture->query);
    api->GenBuffers(1, &capture->buffer);
    api->BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, capture->buffer);
    api->BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)triangles * TRIANGLE_BYTES, NULL,
                    GL_STREAM_READ);
    if (gl->web)
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                        "Triangles cannot be captured in a browser, as WebGL does not let a call "
                        "wait for the GPU's results.");
    return trn_gl_check(api, "a buffer for captured triangles", error);
}

void trn_gl_capture_close(const trn_gl_capture *capture, const GladGLContext *api)
{
    if (capture->object) {
        api->BindTransformFeedback(GL_TRANSFORM_FEEDBACK, (GLuint)capture->host_object);
        api->DeleteTransformFeedbacks(1, &capture->object);
    } else {
        trn_gl_bind_range(api, GL_TRANSFORM_FEEDBACK_BUFFER, 0, capture->host_range);
    }
    api->BindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, (GLuint)capture->host_buffer);
    trn_gl_swap_query_buffer(api, capture->host_query_buffer);
    api->DeleteRenderbuffers(1, &capture->pixel);
    api->DeleteQueries(1, &capture->query);
    api->DeleteBuffers(1, &capture->buffer);
}

void trn_gl_capture_begin(const trn_gl_capture *capture, const GladGLContext *api)
{
    api->BeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, capture->query);
    api->BeginTransformFeedback(GL_TRIANGLES);
}

bool trn_gl_capture_end(const trn_gl_capture *capture, const GladGLContext *api,
                        const terrain_device_pass *pass, terrain_error *error)
{
    api->EndTransformFeedback();
    api->EndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    GLuint count = 0;
    api->GetQueryObjectuiv(capture->query, GL_QUERY_RESULT, &count);
    if (count == 0)
        return true;
    const float *triangles = api->MapBufferRange(
        GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)count * TRIANGLE_BYTES, GL_MAP_READ_BIT);
    if (!triangles)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY,
                        "OpenGL could not map the captured triangles.");
    pass->receive(pass->user, pass->origin, triangles, count);
    api->UnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return true;
}
