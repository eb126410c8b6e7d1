#include "gl/context.h"

#include "gl/fail.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum {
    MAX_DEVICES = 32
};

struct gl_context {
    EGLDisplay display;
    EGLContext handle;
    gl_context_desc desc;
};

terrain_gl_function gl_context_loader(const char *name)
{
    return eglGetProcAddress(name);
}

static bool is_software(EGLDeviceEXT device)
{
    const PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static EGLContext create_newest(EGLDisplay display, const gl_context_desc *desc)
{
    static const EGLint desktop_versions[] = {46, 45, 44, 43, 42, 41, 40, 33, 0};
    static const EGLint es_versions[] = {32, 31, 30, 0};
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             desc->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglBindAPI(desc->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;

    EGLContext handle = EGL_NO_CONTEXT;
    for (const EGLint *version = desc->es ? es_versions : desktop_versions; *version && !handle;
         version++) {
        /* ES has no profiles, so its list ends one pair early. */
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     *version / 10,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     *version % 10,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     desc->debug.report != NULL,
                                     desc->es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     desc->compatibility
                                         ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                         : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
        handle = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
    }
    return handle;
}

static void open_best_device(gl_context *context)
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count))
        return;
    for (int software = 0; software < 2; software++)
        for (EGLint i = 0; i < count && !context->handle; i++) {
            if (is_software(devices[i]) != software)
                continue;
            context->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            if (context->display && eglInitialize(context->display, NULL, NULL))
                context->handle = create_newest(context->display, &context->desc);
        }
}

bool gl_context_make_current(gl_context *context, terrain_error *error)
{
    if (!eglBindAPI(context->desc.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle))
        return GL_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                       "EGL cannot use a context without a window (error 0x%x).",
                       (unsigned)eglGetError());
    return gl_load(gl_context_loader, error);
}

gl_context *gl_context_create(const gl_context_desc *desc, terrain_error *error)
{
    gl_context *context = calloc(1, sizeof *context);
    if (!context) {
        gl_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory for an OpenGL context.");
        return NULL;
    }
    if (desc)
        context->desc = *desc;
    open_best_device(context);
    if (!context->handle)
        gl_set_error(error, TERRAIN_ERROR_GRAPHICS,
                     "No EGL device offers %s. Install the GPU's driver, or Mesa's software one.",
                     context->desc.es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    if (!context->handle || !gl_context_make_current(context, error)) {
        gl_context_destroy(context);
        return NULL;
    }
    if (context->desc.debug.report)
        gl_listen(&context->desc.debug);
    return context;
}

/* The display stays initialised, since every context on the device shares it. */
void gl_context_destroy(gl_context *context)
{
    if (context && context->handle) {
        if (eglGetCurrentContext() == context->handle)
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->handle);
    }
    free(context);
}
