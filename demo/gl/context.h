/* An OpenGL context that shows no window. */
#ifndef DEMO_GL_CONTEXT_H
#define DEMO_GL_CONTEXT_H

#include "gl/loader.h"

typedef struct gl_context gl_context;

typedef struct gl_context_desc {
    bool es;                 /* OpenGL ES 3.2 down to 3.0. Default: core 4.6 down to 3.3. */
    bool compatibility;      /* The profile that older engines use, and not the core one. */
    gl_debug_listener debug; /* If `report` is set, the context is a debug one. */
} gl_context_desc;

/* Takes a GPU if there is one, else a software renderer. Makes the context current, and calls
 * gl_load. It has no default framebuffer: draw into a gl_target. `desc` may be NULL. */
gl_context *gl_context_create(const gl_context_desc *desc, terrain_error *error);
void gl_context_destroy(gl_context *context);

/* A terrain_gl_loader for these contexts. */
terrain_gl_function gl_context_loader(const char *name);

#endif
