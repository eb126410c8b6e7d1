#include "gl/gl_context.h"

typedef const GLubyte *(GLAD_API_PTR *get_string_fn)(GLenum name);

static void find_abilities(trn_gl_context *gl)
{
    const GladGLContext *api = &gl->api;
    const char *name = (const char *)api->GetString(GL_RENDERER);
    gl->software = name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
                            strstr(name, "SwiftShader") || strstr(name, "Software"));
    gl->tessellates = gl->version >= (gl->es ? 32 : 40);
    if (gl->version >= 32)
        api->GetIntegerv(GL_MAX_DRAW_BUFFERS, &gl->separate_targets);
    if (api->ARB_texture_filter_anisotropic || api->EXT_texture_filter_anisotropic)
        api->GetIntegerv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gl->max_anisotropy);
    if (gl->es)
        return;
    GLint profile = 0, modes[2];
    api->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    gl->compatibility = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    trn_gl_forget_errors(api);
    api->GetIntegerv(GL_POLYGON_MODE, modes);
    gl->tells_polygon_mode = api->GetError() == GL_NO_ERROR;
}

bool trn_gl_load(trn_gl_context *gl, terrain_gl_loader loader, terrain_error *error)
{
    const get_string_fn get_string = (get_string_fn)loader("glGetString");
    if (!get_string)
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                        "get_proc_address does not find glGetString. It must find OpenGL 1.1's "
                        "functions too, which wglGetProcAddress alone does not.");
    const char *version = (const char *)get_string(GL_VERSION);
    if (!version)
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                        "No OpenGL context is current on this thread.");
    gl->es = strncmp(version, "OpenGL ES", 9) == 0;
    gl->web = strstr(version, "WebGL") != NULL;
    const int loaded =
        gl->es ? gladLoadGLES2Context(&gl->api, loader) : gladLoadGLContext(&gl->api, loader);
    gl->version = 10 * GLAD_VERSION_MAJOR(loaded) + GLAD_VERSION_MINOR(loaded);
    if (gl->version < (gl->es ? 30 : 33))
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                        "Drawing needs OpenGL 3.3 or OpenGL ES 3.0, but this context is \"%s\".",
                        version);
    find_abilities(gl);
    return true;
}

void trn_gl_forget_errors(const GladGLContext *api)
{
    /* A lost context may report an error for ever. */
    for (int flag = 0; flag < 16 && api->GetError() != GL_NO_ERROR; flag++) {
    }
}

bool trn_gl_check(const GladGLContext *api, const char *what, terrain_error *error)
{
    const GLenum flag = api->GetError();
    if (flag == GL_OUT_OF_MEMORY)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "The GPU has no memory left for %s.", what);
    if (flag != GL_NO_ERROR)
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS, "OpenGL could not make %s (error 0x%04X).",
                        what, flag);
    return true;
}

GLuint trn_gl_swap_query_buffer(const GladGLContext *api, GLuint buffer)
{
    GLint bound = 0;
    if (api->ARB_query_buffer_object) {
        api->GetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
        api->BindBuffer(GL_QUERY_BUFFER, buffer);
    }
    return (GLuint)bound;
}
