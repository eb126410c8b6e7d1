#include "common/map.h"

#include "common/console.h"
#include "common/progress.h"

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

bool map_open(demo_map *map, const map_desc *desc, terrain_error *error)
{
    *map = (demo_map){0};
    if (map_is_generated(desc))
        open_generated(map, desc, error);
    else
        open_files(map, desc, error);
    if (!map->world)
        map_close(map);
    return map->world != NULL;
}

void map_close(demo_map *map)
{
    terrain_world_destroy(map->world);
    terrain_generator_destroy(map->generator);
    *map = (demo_map){0};
}
