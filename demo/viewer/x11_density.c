#include "viewer/x11_density.h"

#include <SDL_syswm.h>
#include <math.h>

float x11_density(SDL_Window *handle)
{
    float dpi = 0;
#if defined(SDL_VIDEO_DRIVER_X11) && defined(VIEWER_HAS_XLIB)
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(handle, &info) || info.subsystem != SDL_SYSWM_X11)
        return 1;
    Display *display = info.info.x11.display;
    const int screen = DefaultScreen(display);
    /* Desktops publish the user's choice as Xft.dpi. SDL knows only the monitor's size, which a
     * virtual or remote one does not have. */
    const char *chosen = XGetDefault(display, "Xft", "dpi");
    dpi = chosen ? (float)SDL_atoi(chosen) : 0;
    if (dpi <= 0)
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(handle), NULL, NULL, &dpi);
    if (dpi <= 0 && DisplayHeightMM(display, screen) > 0)
        dpi =
            25.4f * (float)DisplayHeight(display, screen) / (float)DisplayHeightMM(display, screen);
#else
    (void)handle;
#endif
    /* In quarters, of the usual 96 dots an inch. */
    return fminf(fmaxf(roundf(dpi / 24) / 4, 1), 4);
}
