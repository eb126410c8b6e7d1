
#include <terrain/import.h>
#include <terrain/terrain.h>

#include "common/console.h"
#include "common/progress.h"
#include "system/platform.h"
#include "tool/tool.h"

static terrain_bake_desc describe_bake(const tool *self, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_bake_desc, bake);
    bake.path = self->options.output;
    bake.settings = self->map_desc.settings;
    bake.hooks = console_hooks();
    bake.progress = progress_report;
    bake.progress_user = bar;
    return bake;
}

static bool bake_generated(tool *self, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_source, source);
    self->map.generator = map_create_generator(&self->map_desc, &source, &self->error);
    terrain_bake_desc bake = describe_bake(self, bar);
    bake.source = &source;
    return self->map.generator && terrain_bake(&bake, &self->error);
}

/* For a map with edits, or a .terrain file that is to have another precision or other voids. */
static bool bake_world(tool *self, progress_bar *bar)
{
    const terrain_bake_desc bake = describe_bake(self, bar);
    return terrain_bake_world(self->map.world, &bake, &self->error);
}

static bool bake_files(tool *self, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_import_desc, import);
    import.paths = self->map_desc.paths;
    import.path_count = self->map_desc.path_count;
    import.settings = self->map_desc.settings;
    import.hooks = console_hooks();
    import.progress = progress_report;
    import.progress_user = bar;
    return terrain_import_bake(&import, self->options.output, &self->error);
}

static bool is_baked(const map_desc *desc)
{
    return map_is_url(desc) ||
           (desc->path_count == 1 && platform_path_has_extension(desc->paths[0], ".terrain"));
}

bool tool_bake(tool *self)
{
    const bool from_world = self->map_desc.edits || is_baked(&self->map_desc);
    if (from_world && !tool_open_map(self))
        return false;
    progress_bar bar;
    progress_begin(&bar, "Baking");
    const bool written = from_world                          ? bake_world(self, &bar)
                         : map_is_generated(&self->map_desc) ? bake_generated(self, &bar)
                                                             : bake_files(self, &bar);
    progress_end(&bar);
    if (written && from_world)
        map_warn_of_lost_edits(self->map.world);
    return written;
}
