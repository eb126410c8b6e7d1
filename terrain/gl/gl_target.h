/* Points drawing at a framebuffer of our own, and then back at the host's. */
#ifndef TRN_GL_GL_TARGET_H
#define TRN_GL_GL_TARGET_H

#include "gl/gl_context.h"

typedef struct trn_gl_target {
    GLuint framebuffer; /* Made at first use. */
    GLint host_framebuffer;
    GLfloat host_viewport[4];
    bool host_scissors;
    GLint host_origin, host_depth_mode; /* Of glClipControl. */
} trn_gl_target;

/* Binds the framebuffer, for the caller to attach to and to size. */
void trn_gl_target_enter(const trn_gl_context *gl, trn_gl_target *target);
/* Sets the viewport, with no scissor. */
void trn_gl_target_size(const trn_gl_context *gl, GLsizei width, GLsizei height);
/* Reads RGBA bytes, whatever the host's state for packing pixels. */
void trn_gl_target_read(const trn_gl_context *gl, const trn_gl_target *target, GLsizei width,
                        GLsizei height, void *pixels);
void trn_gl_target_leave(const trn_gl_context *gl, const trn_gl_target *target);

#endif
