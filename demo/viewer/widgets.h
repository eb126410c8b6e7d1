/* Dear ImGui, for C. There is one interface in a process, as there is one window.
 * Lengths are in the window's units, which are the mouse's. A label's text from "##" on is not
 * shown, and only tells widgets apart. Colours are 0xRRGGBBAA. */
#ifndef DEMO_VIEWER_WIDGETS_H
#define DEMO_VIEWER_WIDGETS_H

#include "viewer/window.h"

#include <SDL_events.h>

#define UI_BRIGHT 0xffffffffU
#define UI_DIM 0xb4c0ccffU
#define UI_ACCENT 0xffd070ffU
#define UI_SHADE 0x0c1218c0U
#define UI_PAGE 0x141c24f4U
#define UI_ALARM 0x801c18f0U

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ui_point {
    float x, y;
} ui_point;

bool ui_start(const window *in, terrain_error *error);
/* Harmless if it never started. */
void ui_stop(void);
void ui_feed(const SDL_Event *event);
void ui_begin_frame(const window *in);
/* A frame that is not drawn only answers input, and costs next to nothing. */
void ui_end_frame(bool draw);

bool ui_wants_mouse(void);
/* Whether a widget is being dragged or typed in. */
bool ui_is_busy(void);
/* The height of a letter. */
float ui_em(void);
ui_point ui_screen(void);

typedef struct ui_box {
    ui_point at, pivot; /* The pivot, from 0 to 1 across the box, is what lies at `at`. */
    ui_point size;      /* 0 fits the contents. */
    uint32_t colour;
    bool passive; /* The mouse goes through it. */
} ui_box;

void ui_begin_box(const char *name, const ui_box *box);
void ui_end_box(void);
/* A part that scrolls. A height of 0 takes the rest of the box. */
void ui_begin_list(const char *name, float height);
void ui_end_list(void);
void ui_begin_group(const char *name);
void ui_end_group(void);
void ui_same_line(void);
/* Goes on in the same line, at a distance from its start. */
void ui_column(float x);
/* Of the next widget. A negative width leaves that much room after it. */
void ui_width(float width);
float ui_room(void);

/* Wraps at the window's edge, or at that of a box with a width. */
void ui_text(uint32_t colour, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
void ui_heading(const char *text);
/* For the last widget. */
void ui_tooltip(const char *text);
bool ui_section(const char *label, bool open_at_first);

/* These are true when the user has acted on them. */
bool ui_button(const char *label, bool enabled);
bool ui_choice(const char *label, bool chosen, float width);
bool ui_row(const char *text);
bool ui_check(const char *label, bool *value);
/* With a NULL format, it shows no number. */
bool ui_slider(const char *label, double *value, double low, double high, const char *format,
               bool logarithmic);
bool ui_colour(const char *label, float colour[3]);
/* `text` follows the typing. True for Enter. */
bool ui_field(const char *label, const char *hint, char *text, size_t capacity);
/* True when the user has typed a new text and left the field. */
bool ui_value_field(const char *label, char *text, size_t capacity);
/* With a NULL `shown`, it is only an arrow. If true, give it ui_rows and end it. */
bool ui_begin_menu(const char *label, const char *shown);
void ui_end_menu(void);
/* Shows an OpenGL texture, first row on top. `clicked` gets a place in it, from 0 to 1. */
bool ui_picture(const char *label, uint32_t texture, ui_point size, bool chosen, ui_point *clicked);
/* Where the last widget begins. */
ui_point ui_last_corner(void);
void ui_graph(const char *label, const float *values, int count, int first, float low, float high);

/* These draw over the last box if `on_top`, and else straight on the picture. */
void ui_draw_line(ui_point from, ui_point to, uint32_t colour, bool on_top);
void ui_draw_disc(ui_point centre, float radius, uint32_t colour, bool on_top);
void ui_draw_label(ui_point centre, const char *text, uint32_t colour);

#ifdef __cplusplus
}
#endif
#endif
