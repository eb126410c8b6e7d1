/* X11 scales no window. It only says how fine the display is, and each program scales itself. */
#ifndef DEMO_VIEWER_X11_DENSITY_H
#define DEMO_VIEWER_X11_DENSITY_H

#include <SDL_video.h>

/* How much larger than usual to draw, from 1 to 4. It is 1 unless the window is on X11. */
float x11_density(SDL_Window *handle);

#endif
