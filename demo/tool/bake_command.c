#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include <terrain/import.h>
#include <terrain/terrain.h>

#include "common/console.h"
#include "common/progress.h"
#include "tool/tool.h"

static bool bake_source(tool *self, const terrain_source *source, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_bake_desc, bake);
    bake.source = source;
    bake.path = self->options.output;
    bake.settings = self->map_desc.settings;
    bake.inputs = self->map_desc.paths;
    bake.input_count = self->map_desc.path_count;
    bake.hooks = console_hooks();
    bake.progress = progress_report;
    bake.progress_user = bar;
    return terrain_bake(&bake, &self->error);
}

static bool bake_generated(tool *self, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_source, source);
    self->map.generator = map_create_generator(&self->map_desc, &source, &self->error);
    return self->map.generator && bake_source(self, &source, bar);
}

/* A bake asks only for unbroken rectangles. */
static bool read_world(void *user, const terrain_lattice *lattice, float *heights,
                       terrain_error *error)
{
    const terrain_rect rect = {lattice->columns[0], lattice->rows[0], lattice->column_count,
                               lattice->row_count};
    const size_t count = (size_t)rect.width * (size_t)rect.height;
    uint8_t *holes = malloc(count);
    if (!holes)
        return GL_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.");
    const bool read = terrain_read_samples(user, rect, heights, holes, error);
    for (size_t i = 0; read && i < count; i++)
        heights[i] = holes[i] ? NAN : heights[i];
    free(holes);
    return read;
}

/* Bakes a .terrain file anew, for another precision or treatment of its holes. */
static bool bake_world(tool *self, progress_bar *bar)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    if (!terrain_world_get_info(self->map.world, &info, &self->error))
        return false;
    if (info.image_roles != 0)
        return GL_FAIL(&self->error, TERRAIN_ERROR_FORMAT,
                       "%s holds pictures, which would be lost. Bake its source files instead.",
                       self->map_desc.paths[0]);
    TERRAIN_DECLARE(terrain_source, source);
    source.width = info.width;
    source.height = info.height;
    source.spacing_x = info.spacing_x;
    source.spacing_z = info.spacing_z;
    source.georeference = info.georeference;
    source.read = read_world;
    source.user = self->map.world;
    return bake_source(self, &source, bar);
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
    const char *extension = strrchr(desc->paths[0], '.');
    return desc->path_count == 1 && extension && strcasecmp(extension, ".terrain") == 0;
}

bool tool_bake(tool *self)
{
    const bool baked = is_baked(&self->map_desc);
    if (baked && !tool_open_map(self))
        return false;
    progress_bar bar;
    progress_begin(&bar, "Baking");
    const bool written = map_is_generated(&self->map_desc) ? bake_generated(self, &bar)
                         : baked                           ? bake_world(self, &bar)
                                                           : bake_files(self, &bar);
    progress_end(&bar);
    return written;
}
