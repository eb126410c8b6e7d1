/* Through EGL, which needs no display server. */
#include "gl/native_context.h"

#include "system/fail.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum {
    MAX_DEVICES = 32
};

const char gl_native_name[] = "EGL";

terrain_gl_function gl_native_function(const char *name)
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

static EGLContext create_newest(EGLDisplay display, const gl_native_request *request)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             request->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglBindAPI(request->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;

    EGLContext handle = EGL_NO_CONTEXT;
    for (const int *version = request->versions; *version && !handle; version++) {
        /* ES has no profiles, so its list ends one pair early. */
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     *version / 10,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     *version % 10,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     request->debug,
                                     request->es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     request->compatibility
                                         ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                         : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
        handle = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
    }
    return handle;
}

bool gl_native_open(gl_native_context *context, const gl_native_request *request)
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count))
        return false;
    for (int software = 0; software < 2; software++)
        for (EGLint i = 0; i < count && !context->handle; i++) {
            if (is_software(devices[i]) != software)
                continue;
            context->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            if (context->display && eglInitialize(context->display, NULL, NULL))
                context->handle = create_newest(context->display, request);
        }
    return context->handle != NULL;
}

bool gl_native_make_current(const gl_native_context *context, bool es, terrain_error *error)
{
    return (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle)) ||
           DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "EGL cannot use a context without a window (error 0x%x).",
                     (unsigned)eglGetError());
}

/* The display stays initialised, since every context on the device shares it. */
void gl_native_close(const gl_native_context *context)
{
    if (!context->handle)
        return;
    if (eglGetCurrentContext() == context->handle)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->handle);
}
