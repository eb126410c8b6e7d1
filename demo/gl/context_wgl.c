/* Through WGL, which needs a window even when nothing is drawn in it. */
#include "gl/native_context.h"

#include "system/fail.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* From the extensions WGL_ARB_create_context and WGL_EXT_create_context_es_profile. */
enum {
    WGL_MAJOR_VERSION = 0x2091,
    WGL_MINOR_VERSION = 0x2092,
    WGL_FLAGS = 0x2094,
    WGL_DEBUG_BIT = 1,
    WGL_PROFILE = 0x9126,
    WGL_CORE_BIT = 1,
    WGL_COMPATIBILITY_BIT = 2,
    WGL_ES_BIT = 4
};
typedef HGLRC(WINAPI *create_context_fn)(HDC device, HGLRC shared, const int *attributes);

const char gl_native_name[] = "WGL";

/* The functions of OpenGL 1.1 are Windows' own, and the rest are the driver's. */
terrain_gl_function gl_native_function(const char *name)
{
    const PROC own = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return (terrain_gl_function)(own ? own : wglGetProcAddress(name));
}

static bool open_hidden_window(gl_native_context *context)
{
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    /* A class can be registered only once, so this fails for a second context. */
    const WNDCLASSW kind = {
        .style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = L"terrain-hidden"};
    RegisterClassW(&kind);
    context->window =
        CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    context->display = context->window ? GetDC(context->window) : NULL;
    return context->display &&
           SetPixelFormat(context->display, ChoosePixelFormat(context->display, &format), &format);
}

static HGLRC create_newest(HDC device, const gl_native_request *request)
{
    /* Only a current context gives the function that makes modern ones. */
    HGLRC first = wglCreateContext(device);
    const create_context_fn create =
        first && wglMakeCurrent(device, first)
            ? (create_context_fn)gl_native_function("wglCreateContextAttribsARB")
            : NULL;
    const int profile = request->es              ? WGL_ES_BIT
                        : request->compatibility ? WGL_COMPATIBILITY_BIT
                                                 : WGL_CORE_BIT;
    HGLRC handle = NULL;
    for (const int *version = request->versions; create && *version && !handle; version++) {
        const int attributes[][2] = {{WGL_MAJOR_VERSION, *version / 10},
                                     {WGL_MINOR_VERSION, *version % 10},
                                     {WGL_FLAGS, request->debug ? WGL_DEBUG_BIT : 0},
                                     {WGL_PROFILE, profile},
                                     {0, 0}};
        handle = create(device, NULL, (const int *)attributes);
    }
    if (first)
        wglDeleteContext(first);
    return handle;
}

bool gl_native_open(gl_native_context *context, const gl_native_request *request)
{
    if (open_hidden_window(context))
        context->handle = create_newest(context->display, request);
    return context->handle != NULL;
}

bool gl_native_make_current(const gl_native_context *context, bool es, terrain_error *error)
{
    (void)es;
    return wglMakeCurrent(context->display, context->handle) ||
           DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "WGL cannot use a context (error 0x%lx).",
                     GetLastError());
}

void gl_native_close(const gl_native_context *context)
{
    if (context->handle)
        wglDeleteContext(context->handle);
    if (context->window)
        DestroyWindow(context->window);
}
