/* Reads back the triangles of a draw, through transform feedback, whatever the host has bound. */
#ifndef TRN_GL_GL_CAPTURE_H
#define TRN_GL_GL_CAPTURE_H

#include "gl/gl_state.h"

typedef struct trn_gl_capture {
    GLuint pixel, buffer, query, object;
    GLint host_buffer, host_object;
    trn_gl_bound_range host_range;
    GLuint host_query_buffer;
} trn_gl_capture;

/* Binds room for `triangles`, and gives the bound framebuffer one pixel. Close it even if this
 * fails. */
bool trn_gl_capture_open(trn_gl_capture *capture, const trn_gl_context *gl, int32_t triangles,
                         terrain_error *error);
void trn_gl_capture_close(const trn_gl_capture *capture, const GladGLContext *api);

/* With a capturing program in use. */
void trn_gl_capture_begin(const trn_gl_capture *capture, const GladGLContext *api);
/* Hands what was drawn since to the pass's receiver, unless that is nothing. */
bool trn_gl_capture_end(const trn_gl_capture *capture, const GladGLContext *api,
                        const terrain_device_pass *pass, terrain_error *error);

#endif
