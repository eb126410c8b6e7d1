/* What each key does. The keyboard and the help screen both go by this one table. */
#ifndef DEMO_VIEWER_BINDINGS_H
#define DEMO_VIEWER_BINDINGS_H

#include <SDL_scancode.h>
#include <terrain/settings.h>

typedef enum binding_action {
    /* These change a setting, and go the other way with Shift. */
    BINDING_CYCLE,      /* To the next of `values`, and round again. */
    BINDING_LADDER,     /* To the next greater of `values`, which ascend. */
    BINDING_TURN,       /* By some degrees, round the compass. */
    BINDING_SEA,        /* On and off. */
    BINDING_SEA_HEIGHT, /* By a share of the map's relief. */

    BINDING_CAMERA,
    BINDING_HOME,
    BINDING_PRINT_CAMERA,
    BINDING_HELP,
    BINDING_OVERLAY,
    BINDING_PANEL,
    BINDING_SAVE,
    BINDING_SAVE_EDITS,
    BINDING_FINISH_SHAPE,
    BINDING_REMOVE_POINT,
    BINDING_REMOVE_SHAPE,
    BINDING_FULL_SCREEN,
    BINDING_SCREENSHOT,
    BINDING_ESCAPE
} binding_action;

typedef struct binding {
    SDL_Scancode key; /* A place on the keyboard, so that no layout collides with moving. */
    binding_action action;
    const char *label;
    const char *setting; /* NULL if it changes none. */
    const char *values;  /* Separated by spaces. */
} binding;

/* What a key's effect depends on, besides the settings. */
typedef struct binding_context {
    const char *backend;    /* The one that is running, which `auto` stands for. */
    double lowest, highest; /* The map's heights. */
} binding_context;

extern const binding bindings[];
extern const size_t binding_count;

/* NULL if the key does nothing. */
const binding *binding_for(SDL_Scancode key);
/* Whether holding the key down does it again and again. */
bool binding_repeats(const binding *self);
/* For a binding that has a setting. */
bool binding_apply(const binding *self, bool backwards, const binding_context *context,
                   terrain_settings *settings, terrain_error *error);

#endif
