/* What context.c needs from the system. context_egl.c or context_wgl.c gives it. */
#ifndef DEMO_GL_NATIVE_CONTEXT_H
#define DEMO_GL_NATIVE_CONTEXT_H

#include "gl/loader.h"

/* The system's own handles. */
typedef struct gl_native_context {
    void *window, *display, *handle;
} gl_native_context;

typedef struct gl_native_request {
    bool es, compatibility, debug;
    const int *versions; /* The best first. 41 means 4.1, and the list ends with 0. */
} gl_native_request;

bool gl_native_open(gl_native_context *context, const gl_native_request *request);
terrain_gl_function gl_native_function(const char *name);
bool gl_native_make_current(const gl_native_context *context, bool es, terrain_error *error);
/* Also after gl_native_open has failed. */
void gl_native_close(const gl_native_context *context);

/* "EGL" or "WGL". */
extern const char gl_native_name[];

#endif
