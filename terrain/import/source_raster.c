#include "import/source_raster.h"

#include <inttypes.h>

#include "import/source_text.h"

bool trn_check_sides(const char *path, uint64_t width, uint64_t height, terrain_error *error)
{
    if (width == 0 || height == 0)
        return IMPORT_REFUSE(error, "%s holds no samples.", path);
    return (width <= TERRAIN_MAX_SIDE && height <= TERRAIN_MAX_SIDE) ||
           IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                       "%s claims %" PRIu64 " x %" PRIu64 " samples; the limit is %d a side.", path,
                       width, height, TERRAIN_MAX_SIDE);
}

bool trn_decode_at_once(trn_source_raster *raster, terrain_error *error)
{
    trn_sample_layout *layout = &raster->layout;
    layout->block_width = layout->width;
    layout->block_height = layout->height;
    layout->in_order = true;
    return trn_block_bytes(layout) <= (uint64_t)TRN_MAX_WHOLE_MIB << 20 ||
           IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                       "%s has %d x %d samples that must be decoded at once, for which the limit "
                       "is %d MiB. Save it as a tiled TIFF: gdal_translate -co TILED=YES %s "
                       "tiled.tif",
                       raster->path, layout->width, layout->height, TRN_MAX_WHOLE_MIB,
                       trn_quote_path(raster->path).text);
}

bool trn_raster_add_area(const terrain_hooks *hooks, trn_source_raster *raster, terrain_rect area,
                         terrain_error *error)
{
    terrain_rect *areas =
        trn_import_grow(hooks, raster->areas, raster->area_count, sizeof *areas, error);
    if (areas) {
        raster->areas = areas;
        areas[raster->area_count++] = trn_rect_common(area, trn_raster_rect(raster));
    }
    return areas != NULL;
}

void trn_raster_place(trn_source_raster *raster, const double transform[6], double at)
{
    memcpy(raster->transform, transform, sizeof raster->transform);
    trn_affine_shift(raster->transform, -at, -at);
    raster->placed = true;
}

void trn_raster_free(const terrain_hooks *hooks, trn_source_raster *raster)
{
    trn_import_free(hooks, raster->palette);
    trn_import_free(hooks, raster->areas);
}
