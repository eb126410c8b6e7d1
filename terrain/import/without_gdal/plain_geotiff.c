/* Without GDAL: the meaning of a GeoTIFF whose own tags leave no doubt, in degrees on WGS 84 or in
 * UTM metres. Everything else that needs understanding is refused. */
#include <stdio.h>
#include <stdlib.h>

#include "import/formats/tiff_file.h"
#include "import/gis.h"
#include "import/without_gdal/gdal_absent.h"

/* Codes of the GeoTIFF standard and the EPSG register. */
enum {
    PROJECTED = 1,
    GEOGRAPHIC = 2,
    PIXEL_IS_POINT = 2,
    WGS_84 = 4326,
    METRE = 9001,
    DEGREE = 9102
};

static const double WGS_84_RADII[2] = {6378137, 6356752.314245};

/* On WGS 84 north and south, NAD83 and ETRS89, whose ellipsoids agree to a millimetre. */
static bool is_utm(long code)
{
    return (code > 32600 && code <= 32660) || (code > 32700 && code <= 32760) ||
           (code > 26900 && code <= 26923) || (code >= 25828 && code <= 25838);
}

/* Heights in metres above EGM2008, EGM96, NAVD88 or mean sea level. */
static bool is_plain_vertical(long code)
{
    return code == 0 || code == 3855 || code == 5773 || code == 5703 || code == 5714;
}

bool trn_is_plain_system(long code, long vertical)
{
    return (code == WGS_84 || is_utm(code)) && is_plain_vertical(vertical);
}

static const trn_coordinate_system *take_system(trn_importer *importer, int code, int vertical,
                                                terrain_error *error)
{
    char text[32];
    (void)snprintf(text, sizeof text, vertical ? "EPSG:%d+%d" : "EPSG:%d", code, vertical);
    const trn_coordinate_system *known = trn_known_system(importer, text);
    const trn_coordinate_system *flat =
        vertical && !known ? take_system(importer, code, 0, error) : NULL;
    if (known || (vertical && !flat))
        return known;
    trn_coordinate_system *system = trn_add_system(importer, text, text, error);
    if (system) {
        memcpy(system->name, text, sizeof text);
        system->geographic = code == WGS_84;
        system->height_unit = vertical ? 1 : NAN;
        system->horizontal = flat ? flat : system;
    }
    return system;
}

const trn_coordinate_system *trn_gis_degrees(trn_importer *importer, terrain_error *error)
{
    return take_system(importer, WGS_84, 0, error);
}

/* Only distances are asked of this. So UTM is undone on the sphere that fits the ellipsoid at the
 * points' latitude, which is right to a millionth, and they are put on its equator. */
bool trn_gis_to_degrees(const trn_coordinate_system *system, trn_plane_point *points, size_t count,
                        double radii[2])
{
    memcpy(radii, WGS_84_RADII, sizeof WGS_84_RADII);
    if (system->geographic)
        return true;
    const double scale = 0.9996;
    const bool south = strtol(system->text + strlen("EPSG:"), NULL, 10) > 32700;
    const double latitude = (points->y - (south ? 1e7 : 0)) / scale / 6367449;
    const double flatness = 1 - pow(radii[1] / radii[0], 2);
    radii[0] = radii[1] = radii[1] / (1 - flatness * pow(sin(latitude), 2));
    const double middle = points->y;
    for (trn_plane_point *point = points; point < points + count; point++) {
        const double east = (point->x - 500000) / scale / radii[0];
        const double north = (point->y - middle) / scale / radii[0];
        const double degrees = 45 / atan(1);
        *point = (trn_plane_point){atan2(sinh(east), cos(north)) * degrees,
                                   asin(sin(north) / cosh(east)) * degrees};
    }
    return true;
}

/* Up to the next '<' after `mark` in a text tag; empty if the tag has no such mark. */
static const char *text_after(const trn_tiff_file *tiff, uint32_t tag, const char *mark,
                              char text[48])
{
    uint32_t count = 0;
    const char *all = trn_tiff_values(tiff, tag, TIFF_ASCII, &count);
    const size_t length = strlen(mark);
    size_t at = 0;
    while (at + length <= count && count > 0 && memcmp(all + at, mark, length) != 0)
        at++;
    const bool found = count > 0 && at + length <= count;
    (void)snprintf(text, 48, "%.*s", found ? (int)(count - at - length) : 0,
                   found ? all + at + length : "");
    text[strcspn(text, "<")] = '\0';
    return text;
}

static bool read_numbers(const trn_tiff_file *tiff, trn_source_raster *raster)
{
    char text[48];
    text_after(tiff, TRN_TAG_GDAL_METADATA, "role=\"unittype\">", raster->unit);
    raster->has_nodata = *text_after(tiff, TRN_TAG_GDAL_NODATA, "", text) != '\0';
    return (!raster->has_nodata || terrain_parse_numbers(text, &raster->nodata, 1, NULL)) &&
           (!*text_after(tiff, TRN_TAG_GDAL_METADATA, "role=\"scale\">", text) ||
            terrain_parse_numbers(text, &raster->scale, 1, NULL)) &&
           (!*text_after(tiff, TRN_TAG_GDAL_METADATA, "role=\"offset\">", text) ||
            terrain_parse_numbers(text, &raster->offset, 1, NULL)) &&
           (raster->layout.bands == 1 ||
            (raster->scale == 1 && raster->offset == 0 && !*raster->unit));
}

static bool read_place(trn_importer *importer, const trn_tiff_file *tiff, trn_source_raster *raster,
                       terrain_error *error)
{
    uint32_t scales = 0;
    uint32_t ties = 0;
    const double *scale = trn_tiff_values(tiff, TRN_TAG_PIXEL_SCALE, TIFF_DOUBLE, &scales);
    const double *tie = trn_tiff_values(tiff, TRN_TAG_TIEPOINTS, TIFF_DOUBLE, &ties);
    const bool gridded = scales >= 2 && ties == 6 && scale[0] > 0 && scale[1] > 0 &&
                         (scales == 2 || scale[2] == 0 || (scale[2] == 1 && tie[2] == tie[5]));
    if (gridded)
        trn_raster_place(raster,
                         (const double[]){tie[3] - tie[0] * scale[0], scale[0], 0,
                                          tie[4] + tie[1] * scale[1], 0, -scale[1]},
                         trn_tiff_geokey(tiff, TRN_KEY_RASTER_TYPE) == PIXEL_IS_POINT ? 0 : -0.5);

    const uint16_t model = trn_tiff_geokey(tiff, TRN_KEY_MODEL);
    const bool degrees = model == GEOGRAPHIC;
    const uint16_t code =
        trn_tiff_geokey(tiff, degrees ? TRN_KEY_GEOGRAPHIC_SYSTEM : TRN_KEY_PROJECTED_SYSTEM);
    const uint16_t unit =
        trn_tiff_geokey(tiff, degrees ? TRN_KEY_ANGULAR_UNIT : TRN_KEY_LINEAR_UNIT);
    const uint16_t vertical = trn_tiff_geokey(tiff, TRN_KEY_VERTICAL_SYSTEM);
    const uint16_t vertical_unit = trn_tiff_geokey(tiff, TRN_KEY_VERTICAL_UNIT);
    if (!is_plain_vertical(vertical) || (vertical_unit != 0 && vertical_unit != METRE))
        return trn_refuse_without_gdal(
            raster->path, "has a vertical system other than metres upwards", "", error);
    if (gridded && (degrees ? code == WGS_84 : model == PROJECTED && is_utm(code)) &&
        (unit == 0 || unit == (degrees ? DEGREE : METRE)))
        return (raster->system = take_system(importer, code, vertical, error)) != NULL;

    /* Any other matrix may turn or mirror the map, which no setting undoes. */
    uint32_t entries = 0;
    if (!gridded &&
        (scales > 0 || trn_tiff_values(tiff, TRN_TAG_TRANSFORMATION, TIFF_DOUBLE, &entries)))
        return trn_refuse_without_gdal(raster->path, "does not run plainly from the north-west", "",
                                       error);
    const trn_import_options *options = &importer->options;
    const bool heights_known =
        model == 0 || !isnan(options->height_unit) || !isnan(options->height_range[0]);
    const bool unplaced = !gridded && model == 0;
    return (raster->picture ? unplaced
                            : (raster->exported && model == 0) ||
                                  (heights_known && !isnan(options->cell_size[0]))) ||
           trn_refuse_without_gdal(
               raster->path, "is neither in degrees on WGS 84 nor in UTM metres",
               raster->picture ? "" : ", or set import.cell_size and import.height_unit", error);
}

bool trn_gis_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error)
{
    if (raster->library == TRN_DECODED_BY_GDAL || raster->library == TRN_DECODED_AS_POINTS)
        return trn_refuse_without_gdal(
            raster->path, "is no PNG, raw, EXR, .hgt or plain GeoTIFF file", "", error);
    trn_tiff_file tiff = {.handle = NULL};
    bool described = true;
    if (raster->library == TRN_DECODED_BY_LIBTIFF)
        described =
            trn_tiff_open(&tiff, &importer->hooks, raster->path, false, error) &&
            ((trn_tiff_short(&tiff, TIFFTAG_PHOTOMETRIC, 0) != PHOTOMETRIC_PALETTE &&
              read_numbers(&tiff, raster)) ||
             trn_refuse_without_gdal(raster->path, "has a palette, or metadata that is not plain",
                                     "", error)) &&
            read_place(importer, &tiff, raster, error);
    trn_tiff_close(&tiff);

    const bool counts[TRN_SIDECAR_COUNT] = {[TRN_SIDECAR_WORLD] = !raster->placed,
                                            [TRN_SIDECAR_PRJ] = !raster->system,
                                            [TRN_SIDECAR_AUX] = true,
                                            [TRN_SIDECAR_MASK] = true};
    char sidecar[TERRAIN_PATH_BYTES];
    for (int kind = 0; described && kind < TRN_SIDECAR_COUNT; kind++)
        if (counts[kind] && trn_find_sidecar(raster->path, (trn_sidecar)kind, sidecar))
            return trn_refuse_without_gdal(sidecar, "may change what its map means",
                                           ", or move that file away", error);
    return described;
}
