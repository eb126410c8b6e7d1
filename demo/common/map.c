#include "common/map.h"

#include <stdio.h>

#include <terrain/edit.h>
#include <terrain/file.h>

#include "common/console.h"
#include "common/progress.h"
#include "system/fail.h"
#include "system/platform.h"

static void open_generated(demo_map *map, const map_desc *desc, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_source, source);
    map->generator = map_create_generator(desc, &source, error);
    TERRAIN_DECLARE(terrain_world_desc, world);
    world.source = &source;
    world.settings = desc->settings;
    world.hooks = console_hooks();
    map->world = map->generator ? terrain_world_create(&world, error) : NULL;
}

typedef struct map_progress {
    const map_desc *desc;
    progress_bar bar;
} map_progress;

static bool report(void *user, double fraction)
{
    map_progress *self = user;
    return progress_report(&self->bar, fraction) &&
           (!self->desc->progress || self->desc->progress(self->desc->progress_user, fraction));
}

static void open_files(demo_map *map, const map_desc *desc, terrain_error *error)
{
    map_progress self = {.desc = desc};
    TERRAIN_DECLARE(terrain_import_desc, import);
    import.paths = desc->paths;
    import.path_count = desc->path_count;
    import.settings = desc->settings;
    import.hooks = console_hooks();
    import.progress = report;
    import.progress_user = &self;
    import.cache_folder = desc->cache_folder;
    import.report = desc->report;
    progress_begin(&self.bar, "Baking");
    map->world = terrain_import_open(&import, error);
    progress_end(&self.bar);
}

static void open_url(demo_map *map, const map_desc *desc, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_world_desc, world);
    world.path = desc->paths[0];
    world.settings = desc->settings;
    map->http = map_connect(desc->http, &world.hooks, error);
    terrain_opening *opening = map->http ? terrain_opening_begin(&world, error) : NULL;
    if (!opening)
        return;
    while (!terrain_opening_poll(opening) &&
           (!desc->progress || desc->progress(desc->progress_user, 0)))
        platform_sleep(0.001);
    map->world = terrain_opening_end(opening, error);
}

bool map_is_url(const map_desc *desc)
{
    return desc->path_count == 1 && terrain_path_is_url(desc->paths[0]);
}

bool map_open(demo_map *map, const map_desc *desc, terrain_error *error)
{
    *map = (demo_map){0};
    if (terrain_path_is_url(desc->edits))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "--edits takes a file, not a URL.");
    if (map_is_url(desc))
        open_url(map, desc, error);
    else if (map_is_generated(desc))
        open_generated(map, desc, error);
    else
        open_files(map, desc, error);
    if (!map->world || (desc->edits && !terrain_load_edits(map->world, desc->edits, error)))
        map_close(map);
    return map->world != NULL;
}

void map_close(demo_map *map)
{
    terrain_world_destroy(map->world);
    terrain_generator_destroy(map->generator);
    map_disconnect(map->http);
    *map = (demo_map){0};
}

void map_warn_of_lost_edits(terrain_world *world)
{
    TERRAIN_DECLARE(terrain_world_info, map);
    TERRAIN_DECLARE(terrain_edit_info, edits);
    if (!terrain_world_get_info(world, &map, NULL) || !terrain_get_edit_info(world, &edits, NULL))
        return;
    const terrain_hooks *hooks = console_hooks();
    char message[256];
    (void)snprintf(message, sizeof message,
                   "The file's samples are %g x %g m apart, too coarse for all that brushes and "
                   "shapes have done. What lies between them is left out.",
                   map.spacing_x, map.spacing_z);
    if (edits.fine_edits & TERRAIN_CHANGE_SURFACE && edits.fine_spacing_x < map.spacing_x)
        hooks->log(hooks->log_user, TERRAIN_LOG_WARNING, message);
    if (edits.fine_edits & (TERRAIN_CHANGE_PAINT | TERRAIN_CHANGE_PLANTS))
        hooks->log(hooks->log_user, TERRAIN_LOG_WARNING,
                   "Paint, tint and changes to plants are left out. Only saved edits hold them.");
}
