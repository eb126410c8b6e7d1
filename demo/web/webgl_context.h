/* The WebGL 2 context of the page's canvas. */
#ifndef DEMO_WEB_WEBGL_CONTEXT_H
#define DEMO_WEB_WEBGL_CONTEXT_H

#include <terrain/render.h>

/* Makes it current, and loads the programs' OpenGL functions. Call it again once a lost context is
 * restored, as that forgets its extensions. */
bool webgl_context_open(terrain_error *error);
terrain_gl_function webgl_context_loader(const char *name);

#endif
