/* A framebuffer to draw into without a window. */
#ifndef DEMO_GL_TARGET_H
#define DEMO_GL_TARGET_H

#include <terrain/file.h>

#include "gl/loader.h"

typedef struct gl_target_desc {
    int32_t width, height;
    GLenum colour_format; /* Default: GL_RGBA8. */
    GLenum depth_format;  /* With or without stencil. Default: GL_DEPTH_COMPONENT24. */
    int32_t samples;      /* Default: no multisampling. */
} gl_target_desc;

typedef struct gl_target {
    gl_target_desc desc;
    GLuint framebuffer, colour, depth; /* The attachments are renderbuffers. */
} gl_target;

/* Leaves the target bound, or zeroed on failure. */
bool gl_target_create(gl_target *target, const gl_target_desc *desc, terrain_error *error);
/* Harmless on a zeroed target. */
void gl_target_destroy(gl_target *target);
/* Binds the framebuffer and sets the viewport to all of it. */
void gl_target_bind(const gl_target *target);

/* These read the whole target, top row first, with multisampling resolved, and leave it bound. */
bool gl_target_read(const gl_target *target, uint8_t *rgba, terrain_error *error);
bool gl_target_commit_png(const gl_target *target, terrain_output *output, terrain_error *error);

#endif
