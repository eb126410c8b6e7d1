/* The section [scene], which the programs add to terrain's settings. It needs no graphics. */
#ifndef DEMO_SCENE_SCENE_SETTINGS_H
#define DEMO_SCENE_SCENE_SETTINGS_H

#include <terrain/world.h>

bool scene_settings_add(terrain_settings *settings, terrain_error *error);

bool scene_setting_is(const terrain_settings *settings, const char *name, const char *word);
/* As terrain_world_configure, but the natural style has relief and plants unless told otherwise. */
bool scene_configure_world(terrain_world *world, const terrain_settings *settings,
                           terrain_error *error);

#endif
