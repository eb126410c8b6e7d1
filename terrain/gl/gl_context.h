/* The library's private OpenGL functions, and what the context can do. */
#ifndef TRN_GL_GL_CONTEXT_H
#define TRN_GL_GL_CONTEXT_H

/* Under glad's own names, these would clash with a host's glad 2 in a static link. */
#define gladLoadGLContext trn_glad_load_gl
#define gladLoadGLContextUserPtr trn_glad_load_gl_with
#define gladLoadGLES2Context trn_glad_load_es
#define gladLoadGLES2ContextUserPtr trn_glad_load_es_with
#include <glad/gl.h>

#include "draw/device_calls.h"

typedef struct trn_gl_context {
    GladGLContext api;
    int version; /* 41 for 4.1 */
    bool es, web, compatibility, tessellates, software;
    bool tells_polygon_mode; /* Some drivers refuse the query in a core profile. */
    GLint separate_targets;  /* Draw buffers with blending and masks of their own, or 0. */
    GLint max_anisotropy;    /* 0 where it cannot be set. */
} trn_gl_context;

bool trn_gl_load(trn_gl_context *gl, terrain_gl_loader loader, terrain_error *error);

/* OpenGL reports a failed allocation only through its error flags, so clear them before one... */
void trn_gl_forget_errors(const GladGLContext *api);
/* ...and check them after. `what` completes "could not make ...". */
bool trn_gl_check(const GladGLContext *api, const char *what, terrain_error *error);

/* Binds the buffer that query results go to, where there is one, and returns the last. */
GLuint trn_gl_swap_query_buffer(const GladGLContext *api, GLuint buffer);

#endif
