#include "viewer/overlay.h"

#include "common/console.h"
#include "viewer/widgets.h"

void overlay_notice(overlay *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(self->notice, sizeof self->notice, format, arguments);
    va_end(arguments);
    self->notice_seconds = 4;
    console_hooks()->log(NULL, TERRAIN_LOG_INFO, self->notice);
}

void overlay_fail(overlay *self, const terrain_error *error)
{
    self->error = *error;
    self->notice_seconds = 0;
    console_fail(error);
}

void overlay_show_messages(const overlay *self, float width)
{
    const bool failed = self->error.code != TERRAIN_OK, noticed = self->notice_seconds > 0;
    if (!failed && !noticed)
        return;
    ui_begin_box("messages", &(ui_box){.at = {0, ui_screen().y},
                                       .pivot = {0, 1},
                                       .size = {width, 0},
                                       .colour = failed ? UI_ALARM : UI_SHADE,
                                       .passive = true});
    if (failed)
        ui_text(UI_BRIGHT, "%s", self->error.message);
    if (noticed)
        ui_text(failed ? UI_DIM : UI_BRIGHT, "%s", self->notice);
    ui_end_box();
}
