/* The panel of settings. All that it knows of them comes from the library's table. */
#include "viewer/panels.h"

#include <math.h>

/* How far a slider goes. Anything beyond can be typed. */
static const double slider_reach = 1e5;

static const char *const first_settings[] = {
    "tessellation.near_distance", "tessellation.far_distance", "tessellation.max_error_pixels",
    "surface.relief", "tessellation.relief_pixels"};

static bool mentions(const char *text, const char *word)
{
    const size_t length = strlen(word);
    for (; *text; text++)
        if (SDL_strncasecmp(text, word, length) == 0)
            return true;
    return length == 0;
}

const char *setting_unit(const terrain_setting_info *info)
{
    /* The first phrase that is in the help gives its unit. */
    static const char *const units[][2] = {{"metres a second", "m/s"},
                                           {"a square metre", "per m\xc2\xb2"},
                                           {"per kilometre", "per km"},
                                           {"segments per 64", "per 64 samples"},
                                           {"triangles a view", "triangles"},
                                           {"the most tiles", "tiles"},
                                           {"samples a pixel", "samples"},
                                           {"columns and rows", "samples"},
                                           {"texels along", "texels"},
                                           {"degrees", "degrees"},
                                           {"metres", "m"}};
    if (strstr(info->name, "_pixels"))
        return "px";
    if (strstr(info->name, "_mb"))
        return "MiB";
    for (size_t i = 0; i < SDL_arraysize(units); i++)
        if (mentions(info->help, units[i][0]))
            return units[i][1];
    return "";
}

static bool show_slider(const terrain_setting_info *info, double number, char *value)
{
    const double low = fmax(info->low, -slider_reach), high = fmin(info->high, slider_reach);
    /* The slider is even below `knee`, and logarithmic above it. */
    const bool even = high - low <= 20 || strcmp(setting_unit(info), "degrees") == 0;
    const double knee = even ? slider_reach : 1;
    double place = asinh(fmin(fmax(number, low), high) / knee);
    ui_width(-9.5f * ui_em());
    const bool moved =
        ui_slider("##slider", &place, asinh(low / knee), asinh(high / knee), NULL, false);
    ui_same_line();
    if (!moved)
        return false;
    number = knee * sinh(place);
    const double step = fmax(pow(10, floor(log10(fabs(number))) - 2), info->whole ? 1 : 0.001);
    SDL_snprintf(value, TERRAIN_PATH_BYTES, "%g",
                 fmin(fmax(round(number / step) * step, low), high));
    return true;
}

static bool show_words(const terrain_setting_info *info, bool alone, char *value)
{
    if (!ui_begin_menu("##words", alone ? value : NULL))
        return false;
    bool chosen = false;
    for (const char *const *spellings = info->words; *spellings; spellings++) {
        char word[64];
        SDL_snprintf(word, sizeof word, "%.*s", (int)strcspn(*spellings, "|"), *spellings);
        if (ui_row(word)) {
            SDL_strlcpy(value, word, TERRAIN_PATH_BYTES);
            chosen = true;
        }
    }
    ui_end_menu();
    return chosen;
}

bool show_setting(const terrain_setting_info *info, const terrain_settings *settings,
                  char value[TERRAIN_PATH_BYTES])
{
    char help[1536];
    SDL_snprintf(help, sizeof help, "%s\n\n%s\n\nTakes %s.\nDefault: %s", info->name, info->help,
                 info->allowed, info->initial[0] ? info->initial : "none");
    terrain_settings_get(settings, info->name, value, TERRAIN_PATH_BYTES);
    const bool is_default = strcmp(value, info->initial) == 0;
    ui_begin_group(info->name);
    ui_text(is_default ? UI_BRIGHT : UI_ACCENT, "%s", strchr(info->name, '.') + 1);
    ui_tooltip(help);
    ui_same_line();
    ui_text(UI_DIM, "%s", setting_unit(info));

    /* Dragging one of those would open the map again at every step. */
    const bool slides = info->numbers == 1 && !tuning_is_for_opening(info->name);
    bool changed =
        slides && show_slider(info, terrain_settings_get_number(settings, info->name), value);
    ui_width((info->words[0] && !info->words_only ? -3.6f : -1.9f) * ui_em());
    if (!info->words_only) {
        changed |= ui_value_field("##value", value, TERRAIN_PATH_BYTES);
        ui_tooltip(help);
        ui_same_line();
    }
    if (info->words[0]) {
        changed |= show_words(info, info->words_only, value);
        ui_same_line();
    }
    if (ui_button("\xe2\x86\xba##reset", !is_default)) {
        SDL_strlcpy(value, info->initial, TERRAIN_PATH_BYTES);
        changed = true;
    }
    ui_tooltip("Back to the default");
    ui_end_group();
    char old[TERRAIN_PATH_BYTES];
    return changed && (terrain_settings_get(settings, info->name, old, sizeof old) >= sizeof old ||
                       strcmp(old, value) != 0);
}

static void show_live_setting(viewer *self, const terrain_setting_info *info)
{
    char value[TERRAIN_PATH_BYTES];
    if (show_setting(info, self->tuning.current, value))
        viewer_set(self, info->name, value);
}

static void show_first_settings(viewer *self)
{
    for (size_t i = 0; i < SDL_arraysize(first_settings); i++)
        for (size_t j = 0; j < self->setting_count; j++)
            if (strcmp(self->setting_list[j].name, first_settings[i]) == 0)
                show_live_setting(self, &self->setting_list[j]);
}

/* Spaces stand for the underscores of a name. */
static bool matches(const terrain_setting_info *info, const char *search)
{
    char spaced[sizeof info->name];
    SDL_strlcpy(spaced, info->name, sizeof spaced);
    for (char *at = spaced; (at = strpbrk(at, "_.")) != NULL;)
        *at = ' ';
    return mentions(info->name, search) || mentions(spaced, search) || mentions(info->help, search);
}

static void show_sections(viewer *self, const char *search)
{
    char section[64] = "";
    bool open = false;
    for (size_t i = 0; i < self->setting_count; i++) {
        const terrain_setting_info *info = &self->setting_list[i];
        if (search[0] && !matches(info, search))
            continue;
        char own[sizeof section];
        SDL_snprintf(own, sizeof own, "%.*s", (int)strcspn(info->name, "."), info->name);
        if (strcmp(own, section) != 0) {
            SDL_strlcpy(section, own, sizeof section);
            open = search[0] || ui_section(section, false);
            if (search[0])
                ui_heading(section);
            else
                ui_tooltip(info->section_help);
        }
        if (open)
            show_live_setting(self, info);
    }
    if (!section[0])
        ui_text(UI_DIM, "No setting matches.");
}

void show_settings_panel(viewer *self)
{
    char *search = self->panel.search;
    ui_width(-3.5f * ui_em());
    ui_field("##search", "Search", search, sizeof self->panel.search);
    ui_same_line();
    if (ui_button("Save##settings", true))
        viewer_save_settings(self);
    ui_tooltip("Writes the settings into their file, and keeps its comments (F5)");
    ui_begin_list(search[0] ? "found" : "all", 0);
    if (!search[0] && ui_section("Distances and relief", true)) {
        show_first_settings(self);
    }
    /* A group keeps these apart from the same settings above. */
    ui_begin_group("sections");
    show_sections(self, search);
    ui_end_group();
    ui_end_list();
}
