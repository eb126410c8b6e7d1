/* The messages over the picture: notices and errors. */
#ifndef DEMO_VIEWER_OVERLAY_H
#define DEMO_VIEWER_OVERLAY_H

#include <SDL_stdinc.h>
#include <terrain/core.h>

typedef struct overlay {
    bool hide_statistics, show_help;
    char statistics[512];
    char notice[512];
    double notice_seconds; /* Left. */
    terrain_error error;   /* Shown until its code is TERRAIN_OK again. */
} overlay;

/* These two also write to standard error. */
void overlay_notice(overlay *self, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
void overlay_fail(overlay *self, const terrain_error *error);

/* Along the bottom of the window, within `width`. */
void overlay_show_messages(const overlay *self, float width);

#endif
