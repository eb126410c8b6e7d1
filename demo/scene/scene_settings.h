/* The section [scene], which the programs add to terrain's settings. It needs no graphics. */
#ifndef DEMO_SCENE_SCENE_SETTINGS_H
#define DEMO_SCENE_SCENE_SETTINGS_H

#include <terrain/settings.h>

bool scene_settings_add(terrain_settings *settings, terrain_error *error);

#endif
