#include "gl/context.h"

#include "gl/native_context.h"
#include "system/fail.h"

#include <stdlib.h>

struct gl_context {
    gl_native_context native;
    gl_context_desc desc;
};

terrain_gl_function gl_context_loader(const char *name)
{
    return gl_native_function(name);
}

static bool make_current(gl_context *context, terrain_error *error)
{
    return gl_native_make_current(&context->native, context->desc.es, error) &&
           gl_load(gl_context_loader, error);
}

gl_context *gl_context_create(const gl_context_desc *desc, terrain_error *error)
{
    static const int desktop_versions[] = {46, 45, 44, 43, 42, 41, 40, 33, 0};
    static const int es_versions[] = {32, 31, 30, 0};
    gl_context *context = calloc(1, sizeof *context);
    if (!context) {
        demo_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory for an OpenGL context.");
        return NULL;
    }
    if (desc)
        context->desc = *desc;
    const bool es = context->desc.es;
    const gl_native_request request = {.es = es,
                                       .compatibility = context->desc.compatibility,
                                       .debug = context->desc.debug.report != NULL,
                                       .versions = es ? es_versions : desktop_versions};
    const bool opened =
        gl_native_open(&context->native, &request) ||
        DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                  "No %s device offers %s. Install the GPU's driver, or Mesa's software one.",
                  gl_native_name, es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    if (!opened || !make_current(context, error)) {
        gl_context_destroy(context);
        return NULL;
    }
    if (context->desc.debug.report)
        gl_listen(&context->desc.debug);
    return context;
}

void gl_context_destroy(gl_context *context)
{
    if (context)
        gl_native_close(&context->native);
    free(context);
}
