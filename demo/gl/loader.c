#include "gl/loader.h"

#include "system/fail.h"

static bool names_es(const GLubyte *version)
{
    return strncmp((const char *)version, "OpenGL ES", 9) == 0;
}

bool gl_load(terrain_gl_loader loader, terrain_error *error)
{
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const GLubyte *version = get_string ? get_string(GL_VERSION) : NULL;
    if (!version)
        return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "No OpenGL context is current.");
    const bool es = names_es(version);
    if (!(es ? gladLoadGLES2(loader) : gladLoadGL(loader)) ||
        !(es ? GLAD_GL_ES_VERSION_3_0 : GLAD_GL_VERSION_3_3))
        return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                         "OpenGL 3.3 or ES 3.0 is needed, and this context is \"%s\".",
                         (const char *)version);
    return true;
}

bool gl_is_es(void)
{
    return names_es(glGetString(GL_VERSION));
}

bool gl_is_software(void)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

bool gl_has_tessellation(void)
{
    return gl_is_es() ? GLAD_GL_ES_VERSION_3_2 : GLAD_GL_VERSION_4_0;
}

static void GLAD_API_PTR forward(GLenum source, GLenum type, GLuint id, GLenum severity,
                                 GLsizei length, const GLchar *message, const void *user)
{
    (void)id, (void)severity, (void)length;
    /* A compiler's complaints reach the caller through the shader's log. */
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER)
        return;
    const gl_debug_listener *listener = user;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        listener->report(listener->user, message);
}

bool gl_listen(const gl_debug_listener *listener)
{
    if (gl_is_es() && !GLAD_GL_ES_VERSION_3_2) {
        if (!GLAD_GL_KHR_debug)
            return false;
        glDebugMessageCallbackKHR(forward, listener);
    } else {
        if (!gl_is_es() && !GLAD_GL_VERSION_4_3 && !GLAD_GL_KHR_debug)
            return false;
        glDebugMessageCallback(forward, listener);
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    return true;
}
