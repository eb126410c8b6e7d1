#include "viewer/window.h"

#include "gl/target.h"
#include "system/fail.h"
#include "viewer/x11_density.h"

#include <SDL.h>
#include <math.h>

terrain_gl_function window_gl_loader(const char *name)
{
    return (terrain_gl_function)SDL_GL_GetProcAddress(name);
}

static bool is_set(const char *variable)
{
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_video(bool unattended, terrain_error *error)
{
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
#ifdef __unix__
    if (unattended && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") &&
        !is_set("SDL_VIDEODRIVER"))
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
#endif
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        /* SDL falls back on this driver by itself, and nobody would see the window. */
        if (unattended || is_set("SDL_VIDEODRIVER") ||
            SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0)
            return true;
        SDL_SetError("no display answers");
    }
    return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "Cannot open a window: %s. With --screenshot FILE.png, none is needed.",
                     SDL_GetError());
}

static void destroy_window(window *self)
{
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->handle)
        SDL_DestroyWindow(self->handle);
    *self = (window){0};
}

static bool create_window(window *self, int width, int height, terrain_error *error)
{
    static const int versions[][2] = {{4, 1}, {3, 3}};
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    self->handle = SDL_CreateWindow(
        "terrain", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    for (size_t i = 0; self->handle && !self->context && i < SDL_arraysize(versions); i++) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, versions[i][0]);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, versions[i][1]);
        self->context = SDL_GL_CreateContext(self->handle);
    }
    if (!self->context)
        return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "Cannot get a window with OpenGL 3.3: %s.",
                         SDL_GetError());
    return gl_load(window_gl_loader, error);
}

static float wanted_density(const window *self)
{
    const char *wanted = SDL_getenv("TERRAIN_VIEWER_SCALE");
    double scale;
    return wanted && terrain_parse_numbers(wanted, &scale, 1, NULL) && scale >= 1 && scale <= 4
               ? (float)scale
               : x11_density(self->handle);
}

static void choose_size(const window *trial, bool unattended, int *width, int *height)
{
    SDL_Rect screen;
    const bool has_screen = !unattended && SDL_GetDisplayUsableBounds(0, &screen) == 0;
    const int widest = has_screen ? SDL_min(screen.w, screen.h * 16 / 9) : 0;
    if (gl_is_software())
        *width = (int)fmaxf(fminf(800 * wanted_density(trial), (float)widest), 800);
    else
        *width = has_screen ? widest * 4 / 5 : 1280;
    *height = (*width * 9 + 15) / 16;
}

bool window_open(window *self, const int32_t size[2], bool unattended, terrain_error *error)
{
    int width = size[0], height = size[1];
    if (!start_video(unattended, error))
        return false;
    if (width == 0) {
        /* Only a context tells whether the renderer is a software one, and an offscreen window
         * cannot be resized: so the first window is a trial. */
        if (!create_window(self, 64, 64, error))
            return false;
        choose_size(self, unattended, &width, &height);
        destroy_window(self);
    }
    if (!create_window(self, width, height, error))
        return false;
    SDL_GL_SetSwapInterval(unattended ? 0 : 1);
    SDL_ShowWindow(self->handle);
    window_measure(self);
    return true;
}

void window_close(window *self)
{
    destroy_window(self);
    SDL_Quit();
}

bool window_measure(window *self)
{
    int width, height, units;
    SDL_GL_GetDrawableSize(self->handle, &width, &height);
    SDL_GetWindowSize(self->handle, &units, NULL);
    if (width == self->width && height == self->height)
        return false;
    self->width = width;
    self->height = height;
    self->pixels_per_unit = (float)width / (float)SDL_max(units, 1);
    /* The interface needs 800x450 at its usual size. */
    const float fit = floorf(4 * fminf((float)width / 800, (float)height / 450)) / 4;
    self->density = fmaxf(fminf(wanted_density(self), fit), self->pixels_per_unit);
    return true;
}

bool window_toggle_full_screen(window *self, terrain_error *error)
{
    const bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    return SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) == 0 ||
           DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "Cannot switch full screen: %s.",
                     SDL_GetError());
}

bool window_commit_png(const window *self, terrain_output *output, terrain_error *error)
{
    const gl_target back_buffer = {.desc = {.width = self->width, .height = self->height}};
    return gl_target_commit_png(&back_buffer, output, error);
}
