#include "web/webgl_context.h"

#include "gl/loader.h"
#include "system/fail.h"

#include <emscripten/html5.h>

enum {
    UNMASKED_RENDERER = 0x9246
};

static bool enable(const char *extension)
{
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension);
}

/* Browsers hide the renderer's name, by which the settings' `auto` knows a software one. */
static const GLubyte *get_unmasked_string(GLenum name)
{
    const PFNGLGETSTRINGPROC get_string =
        (PFNGLGETSTRINGPROC)emscripten_webgl_get_proc_address("glGetString");
    return get_string(name == GL_RENDERER && enable("WEBGL_debug_renderer_info") ? UNMASKED_RENDERER
                                                                                 : name);
}

terrain_gl_function webgl_context_loader(const char *name)
{
    return strcmp(name, "glGetString") == 0
               ? (terrain_gl_function)get_unmasked_string
               : (terrain_gl_function)emscripten_webgl_get_proc_address(name);
}

bool webgl_context_open(terrain_error *error)
{
    if (emscripten_webgl_get_current_context())
        emscripten_webgl_destroy_context(emscripten_webgl_get_current_context());
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    /* The scene draws into a target of its own, and the canvas only gets the finished picture. */
    attributes.alpha = attributes.depth = attributes.antialias = false;
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
        emscripten_webgl_create_context("#view", &attributes);
    if (context <= 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS)
        return DEMO_FAIL(
            error, TERRAIN_ERROR_GRAPHICS,
            "This browser does not offer WebGL 2. Turn on graphics acceleration in its "
            "settings, or try a recent Chrome, Edge, Firefox or Safari.");
    if (!enable("EXT_color_buffer_float") && !enable("EXT_color_buffer_half_float"))
        return DEMO_FAIL(
            error, TERRAIN_ERROR_GRAPHICS,
            "This device's WebGL 2 cannot draw into floating-point pictures, which the "
            "sky and the light need.");
    return gl_load(webgl_context_loader, error);
}
