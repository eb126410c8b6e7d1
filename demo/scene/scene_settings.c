/* After a change here, build the target settings-reference. */
#include "scene/scene_settings.h"

#include <stdio.h>
#include <terrain/scatter.h>

#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})
#define OFF "off|false|no|0"
#define ON "on|true|yes|1"

static const terrain_host_setting rows[] = {
    {"sea_level", "off", "The height of the sea, in metres as drawn.", WORDS("off|none"),
     .low = -1e9, .high = 1e9},
    {"shadows", "auto", "The sun's shadows. On a software renderer, `auto` makes them coarser.",
     WORDS("auto", OFF, ON)},
    {"msaa", "auto", "Samples a pixel. `auto` is 1, at which the natural look smooths silhouettes.",
     WORDS("auto", "1|off|0", "2", "4", "8")},
    {"exposure", "1", "Scales the light before tone mapping.", .low = 1e-6, .high = 1e6},
    {"plants", "on", "Grass, trees, bushes and stones, in the natural style.", WORDS(ON, OFF)},
    {"boulders", "on", "Off leaves out the kinds of plant whose form is `stone`.", WORDS(ON, OFF)},
};

bool scene_settings_add(terrain_settings *settings, terrain_error *error)
{
    return terrain_settings_add_section(
        settings, "scene",
        "What terrain-demo and terrain-tool draw round the ground. The library ignores these.",
        rows, sizeof rows / sizeof *rows, error);
}

bool scene_setting_is(const terrain_settings *settings, const char *name, const char *word)
{
    char value[32];
    terrain_settings_get(settings, name, value, sizeof value);
    return strcmp(value, word) == 0;
}

static bool leave_out_stones(terrain_settings *settings, terrain_error *error)
{
    for (int kind = 1; kind <= TERRAIN_MAX_PLANT_KINDS; kind++) {
        char name[32];
        (void)snprintf(name, sizeof name, "plant%d.form", kind);
        if (scene_setting_is(settings, name, "stone") &&
            !terrain_settings_set(settings, name, "off", error))
            return false;
    }
    return true;
}

/* Settles what the library leaves off until it is asked. */
static bool ask_for_scenery(terrain_settings *settings, terrain_error *error)
{
    const bool natural = scene_setting_is(settings, "look.style", "natural");
    const bool relief = natural && scene_setting_is(settings, "surface.relief", "auto");
    const bool plants = natural && scene_setting_is(settings, "scene.plants", "on");
    char sea_level[40];
    terrain_settings_get(settings, "scene.sea_level", sea_level, sizeof sea_level);
    return (!relief || terrain_settings_set(settings, "surface.relief", "1", error)) &&
           (scene_setting_is(settings, "scene.boulders", "on") ||
            leave_out_stones(settings, error)) &&
           terrain_settings_set(settings, "plants.grow", plants ? "on" : "off", error) &&
           (!scene_setting_is(settings, "plants.sea_level", "off") ||
            terrain_settings_set(settings, "plants.sea_level", sea_level, error));
}

bool scene_configure_world(terrain_world *world, const terrain_settings *settings,
                           terrain_error *error)
{
    terrain_settings *own = terrain_settings_create(NULL, error);
    terrain_settings_copy(own, settings);
    const bool configured =
        own && ask_for_scenery(own, error) && terrain_world_configure(world, own, error);
    terrain_settings_destroy(own);
    return configured;
}
