#include "tool/record.h"
#include "tool/tool.h"

/* Cuts the assumptions into their lines. */
static void record_report(record *out, terrain_import_report *report)
{
    record_text(out, "source_unit", report->unit);
    record_text(out, "source_system", report->system);
    record_text(out, "source_nodata", report->nodata);
    const char *lines[64] = {0};
    size_t count = 0;
    char *line = report->assumptions;
    for (char *end; count < sizeof lines / sizeof *lines && (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        lines[count++] = line;
    }
    record_texts(out, "assumptions", lines, count);
}

bool tool_info(tool *self)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    TERRAIN_DECLARE(terrain_import_report, report);
    self->map_desc.report = &report;
    const bool opened = tool_open_map(self);
    self->map_desc.report = NULL;
    if (!opened || !terrain_world_get_info(self->map.world, &info, &self->error))
        return false;

    record out = {.json = self->options.json};
    /* The world's own name for a URL has none of its secrets. */
    record_texts(&out, "map", map_is_url(&self->map_desc) ? info.inputs : self->map_desc.paths,
                 self->map_desc.path_count);
    record_number(&out, "width", info.width);
    record_number(&out, "height", info.height);
    record_number(&out, "spacing_x", info.spacing_x);
    record_number(&out, "spacing_z", info.spacing_z);
    record_number(&out, "extent_x", (info.width - 1) * info.spacing_x);
    record_number(&out, "extent_z", (info.height - 1) * info.spacing_z);
    record_float(&out, "min", info.min_height);
    record_float(&out, "max", info.max_height);
    record_number(&out, "voids", (double)info.voids);
    record_flag(&out, "exact", info.exact);

    static const char *const roles[] = {"imagery", "splat_0", "splat_1"};
    const char *images[sizeof roles / sizeof *roles] = {0};
    size_t image_count = 0;
    for (size_t role = 0; role < sizeof roles / sizeof *roles; role++)
        if (info.image_roles & 1U << role)
            images[image_count++] = roles[role];
    record_texts(&out, "images", images, image_count);

    if (info.georeference) {
        record_numbers(&out, "transform", info.georeference->transform, 6);
        record_text(&out, "system", info.georeference->system ? info.georeference->system : "");
    }
    record_report(&out, &report);
    record_end(&out);
    return true;
}
