/* The questions that stop all else until they are answered, and the progress of long work. */
#include "viewer/panels.h"

#include <math.h>
#include <time.h>

void viewer_cancel_question(viewer *self)
{
    if (self->leaving == LEAVING_FOR_MAP)
        viewer_cancel_opening(self);
    if (self->question == QUESTION_SETTINGS && !self->scene) {
        self->stopped = true;
        self->failure = self->overlay.error;
    }
    if (self->question == QUESTION_SETTINGS)
        viewer_dismiss_error(self);
    self->question = QUESTION_NONE;
    self->leaving = LEAVING_NOT;
}

static void show_unsaved(viewer *self)
{
    ui_heading("Unsaved edits");
    ui_text(UI_BRIGHT, "Your edits of %s are not saved.", self->shown->name);
    if (ui_button("Save", true))
        viewer_save_edits(self);
    ui_same_line();
    if (ui_button("Discard", true))
        viewer_leave_work(self);
}

static void show_tuned(viewer *self)
{
    ui_heading("Unsaved settings");
    ui_text(UI_BRIGHT, "The settings that you changed are not saved.");
    const bool saved = ui_button("Save##tuned", true) && viewer_save_settings(self);
    ui_same_line();
    if (ui_button("Discard##tuned", true) || saved)
        viewer_quit(self);
}

static void show_recovery(viewer *self)
{
    const time_t seconds = (time_t)(self->work.left_over_time / 1000000000);
    const struct tm *local = localtime(&seconds);
    char when[64] = "";
    if (local)
        (void)strftime(when, sizeof when, "%Y-%m-%d %H:%M", local);
    ui_heading("Unsaved work was found");
    ui_text(
        UI_BRIGHT,
        "A viewer had unsaved edits of %s at %s. If you cancel, they are offered again next time.",
        self->shown->name, when);
    terrain_error error;
    if (ui_button("Recover", true) &&
        viewer_check(self, work_recover(&self->work, &error), &error)) {
        overlay_notice(&self->overlay, "Recovered the edits");
        self->question = QUESTION_NONE;
    }
    ui_same_line();
    if (ui_button("Discard", true) &&
        viewer_check(self, terrain_file_remove(self->work.left_over, &error), &error))
        self->question = QUESTION_NONE;
}

/* A refusal names the settings that would mend it. */
static void show_wanted_settings(viewer *self)
{
    opening *failed = self->failed;
    ui_heading(failed->name);
    ui_text(UI_BRIGHT, "%s", failed->error.message);
    for (size_t i = 0; i < self->setting_count; i++) {
        const terrain_setting_info *info = &self->setting_list[i];
        char value[TERRAIN_PATH_BYTES];
        if (tuning_is_for_opening(info->name) && strstr(failed->error.message, info->name) &&
            show_setting(info, failed->settings, value) &&
            terrain_settings_set(failed->settings, info->name, value, &self->overlay.error))
            self->overlay.error = failed->error;
    }
    const bool mistyped = strcmp(self->overlay.error.message, failed->error.message) != 0;
    ui_text(mistyped ? UI_ACCENT : UI_DIM, "%s",
            mistyped ? self->overlay.error.message : "Your answer is remembered with this map.");
    if (ui_button("Open", true))
        viewer_open_answered(self);
}

static void show_progress(const char *verb, const char *name, double fraction)
{
    ui_text(UI_BRIGHT, "%s %s", verb, name);
    const float width = ui_room();
    ui_text(UI_DIM, "%d%%", (int)(100 * fraction));
    const ui_point corner = ui_last_corner();
    const ui_point start = {corner.x + 3 * ui_em(), corner.y + ui_em() / 2};
    const float length = width - 3 * ui_em();
    ui_draw_line(start, (ui_point){start.x + length, start.y}, 0xffffff40U, true);
    ui_draw_line(start, (ui_point){start.x + length * (float)fraction, start.y}, UI_ACCENT, true);
}

static void begin_dialog(const char *name)
{
    const ui_point screen = ui_screen();
    ui_begin_box(name, &(ui_box){.at = {screen.x / 2, screen.y / 2},
                                 .pivot = {0.5f, 0.5f},
                                 .size = {fminf(30 * ui_em(), screen.x), 0},
                                 .colour = UI_PAGE});
}

bool show_dialog(viewer *self)
{
    static void (*const bodies[])(viewer *) = {[QUESTION_UNSAVED] = show_unsaved,
                                               [QUESTION_TUNED] = show_tuned,
                                               [QUESTION_RECOVERY] = show_recovery,
                                               [QUESTION_SETTINGS] = show_wanted_settings,
                                               [QUESTION_FILE] = show_file_chooser};
    if (self->question != QUESTION_NONE) {
        begin_dialog("question");
        bodies[self->question](self);
        ui_same_line();
        if (ui_button("Cancel", true))
            viewer_cancel_question(self);
    } else if (self->exporting.thread) {
        begin_dialog("exporting");
        show_progress("Writing", self->exporting.path, self->exporting.fraction);
        if (ui_button("Cancel", !self->exporting.cancelled))
            self->exporting.cancelled = true;
    } else if (self->busy) {
        begin_dialog("opening");
        show_progress("Opening", self->busy->name, self->busy->fraction);
        if (ui_button("Cancel", !self->busy->cancelled))
            viewer_cancel_opening(self);
    } else {
        return false;
    }
    ui_end_box();
    /* The old map stays in use while another opens. */
    return self->question != QUESTION_NONE || self->exporting.thread;
}
