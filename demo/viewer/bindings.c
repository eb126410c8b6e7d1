#include "viewer/bindings.h"

#include <SDL_stdinc.h>
#include <math.h>

const binding bindings[] = {
    {SDL_SCANCODE_C, BINDING_CAMERA, "Fly, orbit or walk", NULL, NULL},
    {SDL_SCANCODE_HOME, BINDING_HOME, "Back to the first view", NULL, NULL},
    {SDL_SCANCODE_P, BINDING_PRINT_CAMERA, "Print the camera", NULL, NULL},
    {SDL_SCANCODE_F1, BINDING_HELP, "This help", NULL, NULL},
    {SDL_SCANCODE_F2, BINDING_PANEL, "The panel", NULL, NULL},
    {SDL_SCANCODE_TAB, BINDING_OVERLAY, "Statistics and overview", NULL, NULL},
    {SDL_SCANCODE_F5, BINDING_SAVE, "Save the settings", NULL, NULL},
    {SDL_SCANCODE_F6, BINDING_SAVE_EDITS, "Save the edits", NULL, NULL},
    {SDL_SCANCODE_RETURN, BINDING_FINISH_SHAPE, "Finish the road or pad", NULL, NULL},
    {SDL_SCANCODE_DELETE, BINDING_REMOVE_SHAPE, "Remove it", NULL, NULL},
    {SDL_SCANCODE_BACKSPACE, BINDING_REMOVE_POINT, "Remove its marked point", NULL, NULL},
    {SDL_SCANCODE_F11, BINDING_FULL_SCREEN, "Full screen", NULL, NULL},
    {SDL_SCANCODE_F12, BINDING_SCREENSHOT, "Screenshot", NULL, NULL},
    {SDL_SCANCODE_ESCAPE, BINDING_ESCAPE, "Cancel, close or quit", NULL, NULL},

    {SDL_SCANCODE_F, BINDING_CYCLE, "Wireframe", "debug.wireframe", "off on"},
    {SDL_SCANCODE_V, BINDING_CYCLE, "Debug view", "debug.view",
     "off level factor residency normals triangle_size contours"},
    {SDL_SCANCODE_Z, BINDING_CYCLE, "Freeze detail", "debug.freeze", "off on"},
    {SDL_SCANCODE_B, BINDING_CYCLE, "Back end", "tessellation.backend", "tessellation vertex"},
    {SDL_SCANCODE_M, BINDING_CYCLE, "Mode", "tessellation.mode", "screen distance length uniform"},
    {SDL_SCANCODE_N, BINDING_CYCLE, "Spacing", "tessellation.spacing",
     "integer fractional_even fractional_odd"},
    {SDL_SCANCODE_R, BINDING_LADDER, "Error, pixels", "tessellation.max_error_pixels",
     "0 0.25 0.5 1 1.5 2 3 4 6 8 16 32"},
    {SDL_SCANCODE_T, BINDING_LADDER, "Edge, pixels", "tessellation.edge_pixels",
     "2 4 8 12 16 24 32 48 64 128 256"},
    {SDL_SCANCODE_Y, BINDING_LADDER, "Far distance", "tessellation.far_distance",
     "100 200 500 1000 2000 5000 10000 20000 50000 100000 unlimited"},
    {SDL_SCANCODE_G, BINDING_CYCLE, "Morphing", "tessellation.morph", "on off"},
    {SDL_SCANCODE_X, BINDING_CYCLE, "Smoothing", "surface.smoothing", "cubic linear"},
    {SDL_SCANCODE_J, BINDING_LADDER, "Fine detail", "surface.detail_height",
     "0 0.1 0.25 0.5 1 2 4 8"},
    {SDL_SCANCODE_H, BINDING_LADDER, "Height scale", "surface.height_scale",
     "0 0.25 0.5 0.75 1 1.25 1.5 2 3 5 10 20"},
    {SDL_SCANCODE_L, BINDING_CYCLE, "Look", "look.style", "natural hillshade height_tint plain"},
    {SDL_SCANCODE_U, BINDING_TURN, "Sun azimuth", "light.sun_azimuth", NULL},
    {SDL_SCANCODE_I, BINDING_LADDER, "Sun elevation", "light.sun_elevation",
     "0 2 4 6 8 10 12 15 20 25 30 35 40 45 50 60 70 80 90"},
    {SDL_SCANCODE_O, BINDING_SEA, "Sea", "scene.sea_level", NULL},
    {SDL_SCANCODE_K, BINDING_SEA_HEIGHT, "Sea level", "scene.sea_level", NULL},
    {SDL_SCANCODE_1, BINDING_CYCLE, "Shadows", "scene.shadows", "off on"},
    {SDL_SCANCODE_2, BINDING_CYCLE, "MSAA", "scene.msaa", "1 2 4 8"},
    {SDL_SCANCODE_3, BINDING_CYCLE, "Plants", "scene.plants", "on off"},
    {SDL_SCANCODE_4, BINDING_CYCLE, "Wind", "plants.wind", "4 10 20 0"},
};
const size_t binding_count = SDL_arraysize(bindings);

const binding *binding_for(SDL_Scancode key)
{
    for (size_t i = 0; i < binding_count; i++)
        if (bindings[i].key == key)
            return &bindings[i];
    return NULL;
}

bool binding_repeats(const binding *self)
{
    return self->action == BINDING_LADDER || self->action == BINDING_TURN ||
           self->action == BINDING_SEA_HEIGHT;
}

typedef struct value_list {
    char text[128];
    const char *word[32];
    int count;
} value_list;

static void split(const char *text, value_list *out)
{
    SDL_strlcpy(out->text, text, sizeof out->text);
    out->count = 0;
    char *rest = NULL;
    for (const char *word = SDL_strtokr(out->text, " ", &rest); word;
         word = SDL_strtokr(NULL, " ", &rest))
        out->word[out->count++] = word;
}

static bool cycle(const binding *self, bool backwards, const binding_context *context,
                  terrain_settings *settings, terrain_error *error)
{
    value_list values;
    char now[64] = "";
    split(self->values, &values);
    terrain_settings_get(settings, self->setting, now, sizeof now);
    if (strcmp(self->setting, "tessellation.backend") == 0)
        SDL_strlcpy(now, context->backend, sizeof now);
    int next = 0;
    for (int i = 0; i < values.count; i++)
        if (strcmp(values.word[i], now) == 0)
            next = (i + (backwards ? values.count - 1 : 1)) % values.count;
    return terrain_settings_set(settings, self->setting, values.word[next], error);
}

/* At either end of the ladder, the setting stays as it is. */
static bool climb(const binding *self, bool backwards, terrain_settings *settings,
                  terrain_error *error)
{
    value_list values;
    split(self->values, &values);
    const double now = terrain_settings_get_number(settings, self->setting);
    for (int i = 0; i < values.count; i++) {
        const char *word = values.word[backwards ? values.count - 1 - i : i];
        const double rung = strcmp(word, "unlimited") == 0 ? INFINITY : SDL_atof(word);
        if (isnan(now) || (backwards ? rung < now : rung > now))
            return terrain_settings_set(settings, self->setting, word, error);
    }
    return true;
}

static bool move_sea(const binding *self, bool backwards, const binding_context *context,
                     terrain_settings *settings, terrain_error *error)
{
    /* A power of ten, so that the levels are round numbers. */
    const double relief = fmax(context->highest - context->lowest, 1);
    const double step = pow(10, round(log10(relief / 100)));
    char now[64] = "";
    terrain_settings_get(settings, self->setting, now, sizeof now);
    double level =
        terrain_settings_get_number(settings, self->setting) + (backwards ? -step : step);
    if (strcmp(now, "off") == 0)
        level = context->lowest < 0 && context->highest > 0 ? 0 : context->lowest + 0.15 * relief;
    else if (self->action == BINDING_SEA)
        return terrain_settings_set(settings, self->setting, "off", error);
    SDL_snprintf(now, sizeof now, "%.*f", step < 1 ? 2 : 0, round(level / step) * step);
    return terrain_settings_set(settings, self->setting, now, error);
}

bool binding_apply(const binding *self, bool backwards, const binding_context *context,
                   terrain_settings *settings, terrain_error *error)
{
    if (self->action == BINDING_CYCLE)
        return cycle(self, backwards, context, settings, error);
    if (self->action == BINDING_LADDER)
        return climb(self, backwards, settings, error);
    if (self->action != BINDING_TURN)
        return move_sea(self, backwards, context, settings, error);
    const double degrees = terrain_settings_get_number(settings, self->setting);
    return terrain_settings_set_number(settings, self->setting,
                                       fmod(degrees + (backwards ? 715 : 725), 360), error);
}
