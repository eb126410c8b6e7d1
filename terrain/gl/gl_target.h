/* Points drawing at a framebuffer of our own, and then back at the host's. */
#ifndef TRN_GL_GL_TARGET_H
#define TRN_GL_GL_TARGET_H

#include "gl/gl_context.h"

typedef struct trn_gl_target {
    GLuint framebuffer; /* Made at first use. */
    GLint host_framebuffer;
    GLfloat host_viewport[4];
    bool host_scissors;
} trn_gl_target;

/* Binds the framebuffer, for the caller to attach to, with this viewport and no scissor. */
void trn_gl_target_enter(const trn_gl_context *gl, trn_gl_target *target, GLsizei width,
                         GLsizei height);
void trn_gl_target_leave(const trn_gl_context *gl, const trn_gl_target *target);

#endif
