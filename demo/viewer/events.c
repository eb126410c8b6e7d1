/* What keys and dropped files do. */
#include "viewer/viewer.h"

#include "system/fail.h"
#include "system/platform.h"
#include "viewer/places.h"

#include <math.h>
#include <stdio.h>

static double drawn_height(const terrain_settings *settings, float height)
{
    return (height - terrain_settings_get_number(settings, "surface.height_bias")) *
           terrain_settings_get_number(settings, "surface.height_scale");
}

static void change_setting(viewer *self, const binding *key, bool backwards)
{
    const terrain_settings *settings = self->tuning.current;
    const terrain_world_info info = viewer_map_info(self);
    const double low = drawn_height(settings, info.min_height);
    const double high = drawn_height(settings, info.max_height);
    const binding_context context = {viewer_backend(self), fmin(low, high), fmax(low, high)};
    terrain_error error;
    if (!tuning_press(&self->tuning, key, backwards, &context, &error)) {
        overlay_fail(&self->overlay, &error);
        return;
    }
    char value[64];
    terrain_settings_get(settings, key->setting, value, sizeof value);
    overlay_notice(&self->overlay, "%s = %s", key->setting, value);
}

static bool save_somewhere(tuning *settings, terrain_error *error)
{
    *error = (terrain_error){TERRAIN_ERROR_IO, "There is no folder to save the settings in."};
    if (settings->file.path && tuning_save(settings, settings->file.path, error))
        return true;
    /* An installed file is seldom the user's to write. */
    char *own = settings->desc.file_is_default && error->code == TERRAIN_ERROR_IO
                    ? places_user_settings()
                    : NULL;
    const bool saved = own && tuning_save(settings, own, error);
    SDL_free(own);
    return saved;
}

bool viewer_save_settings(viewer *self)
{
    terrain_error error;
    if (!save_somewhere(&self->tuning, &error)) {
        overlay_fail(&self->overlay, &error);
        return false;
    }
    char *of_map = places_map_settings(self->tuning.desc.map);
    const bool both = places_exists(of_map);
    overlay_notice(&self->overlay, "Saved settings to %s%s%s", self->tuning.file.path,
                   both ? ", and this map's to " : "", both ? of_map : "");
    SDL_free(of_map);
    return true;
}

static void next_camera(viewer *self, bool backwards)
{
    const camera_ground ground = viewer_ground(self);
    const camera_mode mode = (camera_mode)(((int)self->camera.mode + (backwards ? 2 : 1)) % 3);
    camera_set_mode(&self->camera, &ground, mode);
    self->cut |= mode == CAMERA_WALK;
    overlay_notice(&self->overlay, "Camera: %s", camera_mode_name(mode));
}

static void print_camera(viewer *self)
{
    const double *eye = self->camera.eye;
    double at[3];
    char options[256];
    camera_target(&self->camera, at);
    SDL_snprintf(options, sizeof options, "--eye %.2f,%.2f,%.2f --at %.2f,%.2f,%.2f", eye[0],
                 eye[1], eye[2], at[0], at[1], at[2]);
    (void)puts(options);
    (void)fflush(stdout);
    overlay_notice(&self->overlay, "Printed %s", options);
}

void viewer_quit(viewer *self)
{
    if (work_is_unsaved(&self->work)) {
        viewer_ask_about_work(self, LEAVING_TO_QUIT);
        return;
    }
    self->stopped = true;
    if (self->desc.screenshot)
        demo_set_error(&self->failure, TERRAIN_ERROR_CANCELLED, "Stopped before %s was written.",
                       self->desc.screenshot);
}

/* Settings are asked about before edits, since giving those up cannot be cancelled. */
static void quit(viewer *self)
{
    if (self->scene && self->desc.frames == 0 && tuning_is_unsaved(&self->tuning))
        self->question = QUESTION_TUNED;
    else
        viewer_quit(self);
}

static void escape(viewer *self)
{
    if (self->question != QUESTION_NONE)
        viewer_cancel_question(self);
    else if (self->exporting.thread)
        self->exporting.cancelled = true;
    else if (self->overlay.show_help)
        self->overlay.show_help = false;
    else if (self->busy || self->waiting)
        viewer_cancel_opening(self);
    else if (self->overlay.error.code != TERRAIN_OK)
        viewer_dismiss_error(self);
    else if (self->editor.shape.point_count > 0)
        editor_deselect(&self->editor);
    else if (self->editor.tool != TOOL_LOOK)
        editor_choose(&self->editor, TOOL_LOOK);
    else
        quit(self);
}

/* False if the key needs a map. */
static bool press_window_key(viewer *self, binding_action action)
{
    terrain_error error;
    switch (action) {
    case BINDING_HELP:
        self->overlay.show_help = !self->overlay.show_help;
        return true;
    case BINDING_OVERLAY:
        self->overlay.hide_statistics = !self->overlay.hide_statistics;
        return true;
    case BINDING_PANEL:
        self->panel.hidden = !self->panel.hidden;
        return true;
    case BINDING_SAVE:
        viewer_save_settings(self);
        return true;
    case BINDING_FULL_SCREEN:
        if (!window_toggle_full_screen(&self->window, &error))
            overlay_fail(&self->overlay, &error);
        return true;
    case BINDING_ESCAPE:
        escape(self);
        return true;
    default:
        return false;
    }
}

/* These go by the letter, as in every other program. False if the key is none of them. */
static bool press_shortcut(viewer *self, SDL_Keysym key)
{
    if (!(key.mod & KMOD_CTRL) || !self->scene)
        return false;
    /* A layout without Latin letters has them in their US places. */
    const SDL_Keycode letter =
        key.sym < 128 ? key.sym : SDLK_a + (int)key.scancode - SDL_SCANCODE_A;
    if (letter == SDLK_c)
        viewer_copy_coordinate(self, true);
    else if (letter == SDLK_z || letter == SDLK_y)
        viewer_undo(self, letter == SDLK_y || key.mod & KMOD_SHIFT);
    return letter == SDLK_c || letter == SDLK_z || letter == SDLK_y;
}

static void press(viewer *self, const SDL_KeyboardEvent *event)
{
    const binding *key = binding_for(event->keysym.scancode);
    if (self->in_dialog ? !key || key->action != BINDING_ESCAPE
                        : press_shortcut(self, event->keysym))
        return;
    /* Those are the desktop's shortcuts. */
    if (!key || event->keysym.mod & (KMOD_ALT | KMOD_GUI))
        return;
    if (event->repeat && !binding_repeats(key))
        return;
    if (press_window_key(self, key->action) || !self->scene)
        return;
    const bool backwards = event->keysym.mod & KMOD_SHIFT;
    terrain_error error;
    if (key->setting)
        change_setting(self, key, backwards);
    else if (key->action == BINDING_CAMERA)
        next_camera(self, backwards);
    else if (key->action == BINDING_HOME)
        viewer_go_home(self);
    else if (key->action == BINDING_PRINT_CAMERA)
        print_camera(self);
    else if (key->action == BINDING_SCREENSHOT)
        self->wants_screenshot = true;
    else if (key->action == BINDING_SAVE_EDITS)
        viewer_save_edits(self);
    else if (key->action == BINDING_FINISH_SHAPE)
        editor_deselect(&self->editor);
    else if (key->action == BINDING_REMOVE_POINT)
        viewer_check(self, editor_remove_point(&self->editor, &error), &error);
    else if (key->action == BINDING_REMOVE_SHAPE)
        viewer_check(self, editor_remove_shape(&self->editor, &error), &error);
}

static bool is_settings_file(const char *path)
{
    return platform_path_has_extension(path, ".ini");
}

/* Files that are dropped together make one map, and settings among them apply to it. */
static void finish_drop(viewer *self)
{
    terrain_error error;
    path_list map = {0};
    bool good = true;
    const char *const *paths = path_list_items(&self->dropped);
    for (size_t i = 0; good && i < self->dropped.count; i++)
        good = is_settings_file(paths[i]) || path_list_add(&map, &paths[i], 1, &error);
    bool loaded = true;
    for (size_t i = 0; good && loaded && i < self->dropped.count; i++)
        loaded = !is_settings_file(paths[i]) ||
                 viewer_load_settings(self, paths[i], map.count > 0 ? &map : NULL);
    if (!good || (loaded && map.count > 0 && !viewer_open(self, &map, false, &error)))
        overlay_fail(&self->overlay, &error);
    path_list_clear(&map);
    path_list_clear(&self->dropped);
}

static void note_drop(viewer *self, const char *path)
{
    terrain_error error;
    if (!path_list_add(&self->dropped, &path, 1, &error))
        overlay_fail(&self->overlay, &error);
}

/* True if the event is the interface's alone. A frame can outlast a click or a whole word, so the
 * interface answers each event in its turn. */
static bool offer_to_interface(viewer *self, const SDL_Event *event)
{
    const bool is_key =
        event->type == SDL_KEYDOWN || event->type == SDL_KEYUP || event->type == SDL_TEXTINPUT;
    const bool is_mouse = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP ||
                          event->type == SDL_MOUSEWHEEL;
    if (is_mouse)
        viewer_run_interface(self, false);
    const bool taken = is_key ? ui_is_busy() : is_mouse && ui_wants_mouse();
    if (!self->input.dragging || event->type != SDL_MOUSEMOTION)
        ui_feed(event);
    if (is_key || is_mouse)
        viewer_run_interface(self, false);
    return taken;
}

static bool is_for_tool(const viewer *self, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONUP)
        return self->editor.pressed;
    return event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT &&
           self->editor.tool != TOOL_LOOK;
}

void viewer_handle(viewer *self, const SDL_Event *event)
{
    const bool taken = offer_to_interface(self, event);
    const bool for_picture = !taken && !self->in_dialog, for_tool = is_for_tool(self, event);
    input_handle(&self->input, event, for_picture && !for_tool);
    if (for_tool && for_picture)
        viewer_use_tool(self, event);
    else if (event->type == SDL_QUIT)
        quit(self);
    else if (event->type == SDL_KEYDOWN && !taken)
        press(self, &event->key);
    else if (event->type == SDL_DROPFILE)
        note_drop(self, event->drop.file);
    else if (event->type == SDL_DROPCOMPLETE)
        finish_drop(self);
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
}
