/* The help screen: every key, and the value of the setting that it changes. */
#include "viewer/panels.h"

#include <SDL_keyboard.h>

/* What is printed on the key in the user's layout. */
static const char *key_name(SDL_Scancode key)
{
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    const bool is_digit = key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0;
    return is_digit || !name[0] ? SDL_GetScancodeName(key) : name;
}

static void show_row(const char *keys, const char *label, float column)
{
    ui_text(UI_ACCENT, "%s", keys);
    ui_column(column * ui_em());
    ui_text(UI_BRIGHT, "%s", label);
}

/* `keys` ends with SDL_SCANCODE_UNKNOWN. */
static void show_keys_row(const SDL_Scancode *keys, const char *label)
{
    char names[64] = "";
    for (; *keys != SDL_SCANCODE_UNKNOWN; keys++) {
        SDL_strlcat(names, key_name(*keys), sizeof names);
        SDL_strlcat(names, " ", sizeof names);
    }
    show_row(names, label, 8);
}

static void show_controls(void)
{
    static const SDL_Scancode level[5] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                          SDL_SCANCODE_D};
    static const SDL_Scancode vertical[3] = {SDL_SCANCODE_E, SDL_SCANCODE_Q};
    ui_heading("Viewer");
    show_keys_row(level, "Move");
    show_keys_row(vertical, "Up and down");
    show_row("Drag, arrows", "Look (with a tool: right button)", 8);
    show_row("Wheel", "Speed; in orbit, zoom", 8);
    show_row("Shift, Ctrl", "Faster, slower", 8);
    show_row("Ctrl+Z, Ctrl+Y", "Undo, redo", 8);
    show_row("Ctrl+C", "Copy the coordinate under the cursor", 8);
    for (size_t i = 0; i < binding_count; i++)
        if (!bindings[i].setting)
            show_row(key_name(bindings[i].key), bindings[i].label, 8);
    ui_text(UI_DIM, "Drop a map, the tiles of a mosaic or an .ini file on the window to open it.");
}

void show_help(viewer *self)
{
    const ui_point half = {ui_screen().x / 2, ui_screen().y};
    ui_begin_box("controls", &(ui_box){.size = half, .colour = UI_PAGE});
    show_controls();
    ui_end_box();
    ui_begin_box("keys", &(ui_box){.at = {half.x, 0}, .size = half, .colour = UI_PAGE});
    ui_heading("Settings (Shift goes the other way)");
    for (size_t i = 0; i < binding_count; i++) {
        char value[32] = "";
        if (!bindings[i].setting)
            continue;
        terrain_settings_get(self->tuning.current, bindings[i].setting, value, sizeof value);
        show_row(key_name(bindings[i].key), bindings[i].label, 2.5f);
        ui_column(12 * ui_em());
        ui_text(UI_DIM, "%s", value);
    }
    ui_end_box();
}
