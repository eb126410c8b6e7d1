/* Lays the interface out over the picture. */
#include "viewer/panels.h"

#include <math.h>

static const struct {
    const char *name;
    void (*show)(viewer *self);
} tabs[] = {[TAB_SETTINGS] = {"Settings", show_settings_panel},
            [TAB_COST] = {"Cost", show_cost_panel},
            [TAB_EDIT] = {"Edit", show_edit_panel},
            [TAB_MAP] = {"Map", show_map_panel},
            [TAB_FILE] = {"File", show_file_panel}};

static void show_panel(viewer *self, float width)
{
    const ui_point screen = ui_screen();
    ui_begin_box("panel", &(ui_box){.at = {screen.x, 0},
                                    .pivot = {1, 0},
                                    .size = {width, screen.y},
                                    .colour = UI_PAGE});
    const size_t count = SDL_arraysize(tabs);
    /* The first has the longest name. */
    const float tab_width = (ui_room() - ui_em()) / (float)count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            ui_same_line();
        if (ui_choice(tabs[i].name, (size_t)self->panel.tab == i,
                      tab_width + (i == 0 ? ui_em() : 0)))
            self->panel.tab = (panel_tab)i;
    }
    ui_begin_list(tabs[self->panel.tab].name, 0);
    tabs[self->panel.tab].show(self);
    ui_end_list();
    ui_end_box();
}

static void show_statistics(const viewer *self)
{
    ui_begin_box("statistics", &(ui_box){.colour = UI_SHADE, .passive = true});
    ui_text(UI_BRIGHT, "%s", self->overlay.statistics);
    ui_end_box();
}

/* Returns the panel's width. */
static float show_over_map(viewer *self)
{
    const float width = self->panel.hidden ? 0 : fminf(floorf(21 * ui_em()), ui_screen().x);
    show_handles(self);
    if (!self->overlay.hide_statistics) {
        if (self->overlay.statistics[0])
            show_statistics(self);
        show_instruments(self, ui_screen().x - width);
    }
    if (!self->panel.hidden)
        show_panel(self, width);
    return width;
}

void viewer_run_interface(viewer *self, bool draw)
{
    ui_begin_frame(&self->window);
    float panel_width = 0;
    self->in_dialog = show_dialog(self);
    if (!self->in_dialog && self->overlay.show_help)
        show_help(self);
    else if (!self->in_dialog && self->scene)
        panel_width = show_over_map(self);
    if (!self->overlay.show_help && self->question != QUESTION_SETTINGS)
        overlay_show_messages(&self->overlay, fmaxf(ui_screen().x - panel_width, 12 * ui_em()));
    ui_end_frame(draw);
}
