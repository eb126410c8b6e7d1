#include <terrain/import.h>

#include "common/progress.h"
#include "tool/tool.h"

bool tool_export(tool *self)
{
    if (!tool_open_map(self))
        return false;
    progress_bar bar;
    progress_begin(&bar, "Exporting");
    const bool written = terrain_export_geotiff(self->map.world, self->options.output,
                                                progress_report, &bar, &self->error);
    progress_end(&bar);
    if (written)
        map_warn_of_lost_edits(self->map.world);
    return written;
}
