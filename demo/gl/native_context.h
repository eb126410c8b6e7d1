/* What context.c needs from the system. context_egl.c or context_wgl.c gives it, along with
 * gl_context_loader. */
#ifndef DEMO_GL_NATIVE_CONTEXT_H
#define DEMO_GL_NATIVE_CONTEXT_H

#include "gl/context.h"

/* The system's own handles. */
typedef struct gl_native_context {
    void *window, *display, *handle;
} gl_native_context;

/* Takes the first of `versions` that it can get. 41 means 4.1, and the list ends with 0. */
bool gl_native_open(gl_native_context *context, const gl_context_desc *desc, const int *versions);
bool gl_native_make_current(const gl_native_context *context, bool es, terrain_error *error);
/* Also after gl_native_open has failed. */
void gl_native_close(const gl_native_context *context);

/* "EGL" or "WGL". */
extern const char gl_native_name[];

#endif
