/* Files with no header: raw samples, and SRTM tiles, whose name gives their place. */
#include <inttypes.h>

#include "import/formats/format_readers.h"
#include "import/formats/raw_shape.h"
#include "import/source_text.h"

static void lay_out(trn_source_raster *raster)
{
    trn_sample_layout *layout = &raster->layout;
    layout->block_width = layout->width;
    layout->block_height = trn_window_rows(layout);
    raster->library = TRN_NOT_CODED;
    raster->codes = layout->kind == TRN_UNSIGNED_SAMPLES;
}

bool trn_raw_describe(trn_importer *importer, const trn_source_file *file,
                      trn_source_raster *raster, terrain_error *error)
{
    const trn_import_options *options = &importer->options;
    const char *type = trn_is_named(raster->path, ".r32") ? "f32le" : "u16le";
    if (trn_is_named(raster->path, ".r8"))
        type = "u8";
    if (*options->raw_type)
        type = options->raw_type;
    if (!trn_raw_find_shape(importer, file, type, &raster->layout, error))
        return false;
    if (raster->layout.bands > 1)
        trn_assume(importer, "%s is taken as grey in %d channels of %d bits.", raster->path,
                   raster->layout.bands, raster->layout.bits);
    else if (!*options->raw_type || options->raw_size[0] == 0)
        trn_assume_quietly(importer, "%s has no header, and is taken as %d x %d samples of %s.",
                           raster->path, raster->layout.width, raster->layout.height, type);
    lay_out(raster);
    return true;
}

/* Reads a hemisphere's letter, of the two in `letters`, and `digits` digits of degrees. */
static bool read_degrees(const char *text, const char *letters, size_t digits, double *degrees)
{
    if (text[0] == '\0' || !strchr(letters, text[0]) || strspn(text + 1, "0123456789") != digits)
        return false;
    *degrees = 0;
    for (size_t i = 1; i <= digits; i++)
        *degrees = *degrees * 10 + (text[i] - '0');
    if (strchr(letters, text[0]) - letters >= 2)
        *degrees = -*degrees;
    return true;
}

/* The south-west corner, from a name such as "N44W072.SRTMGL3.hgt". */
static bool read_corner(const char *name, double *east, double *north)
{
    for (; *name; name++)
        if (read_degrees(name, "NnSs", 2, north) && read_degrees(name + 3, "EeWw", 3, east))
            return *north >= -90 && *north < 90 && fabs(*east) <= 180;
    return false;
}

bool trn_hgt_describe(trn_importer *importer, uint64_t length, trn_source_raster *raster,
                      terrain_error *error)
{
    /* Beyond 50 degrees of latitude, some one-second tiles have half the columns. */
    const bool narrow = length == UINT64_C(1801) * 3601 * 2;
    const uint64_t height = narrow ? 3601 : (uint64_t)llround(sqrt((double)length / 2));
    const uint64_t width = narrow ? 1801 : height;
    if (height < 2 || width * height * 2 != length)
        return IMPORT_REFUSE(error,
                             "%s has %" PRIu64 " bytes, but a .hgt tile is a square of 16-bit "
                             "samples, of 2884802 or 25934402 bytes as a rule. It is cut short, or "
                             "still zipped.",
                             raster->path, length);
    if (!trn_check_sides(raster->path, width, height, error))
        return false;
    raster->layout = trn_raw_layout("i16be");
    raster->layout.width = (int32_t)width;
    raster->layout.height = (int32_t)height;
    lay_out(raster);
    raster->has_nodata = true;
    raster->nodata = INT16_MIN;
    memcpy(raster->unit, "metre", sizeof "metre");

    double east = 0;
    double north = 0;
    if (!read_corner(trn_source_name(raster->path), &east, &north))
        return !isnan(importer->options.cell_size[0]) ||
               IMPORT_REFUSE(error,
                             "The name of %s does not give its place, as N44W072.hgt does. Give it "
                             "back its name, or set import.cell_size.",
                             raster->path);
    trn_raster_place(
        raster,
        (const double[]){east, 1 / (double)(width - 1), 0, north + 1, 0, -1 / (double)(height - 1)},
        0);
    raster->system = trn_gis_degrees(importer, error);
    return raster->system != NULL;
}
