/* Writes a world's samples as a tiled float32 GeoTIFF in metres, with NaN for holes. */
#include <math.h>
#include <stdlib.h>

#include <geotiff.h>
#include <geovalues.h>

#include <terrain/query.h>

#include "import/geokeys.h"
#include "import/release.h"
#include "import/systems.h"
#include "import/text.h"
#include "world/for_renderers.h"

enum {
    SIDE = 256
};

typedef struct tile_buffers {
    float samples[SIDE * SIDE], padded[SIDE * SIDE];
    uint8_t holes[SIDE * SIDE];
} tile_buffers;

static bool declare_tags(TIFF *handle)
{
    static const TIFFFieldInfo FIELDS[] = {
        {TRN_TAG_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelPixelScale"},
        {TRN_TAG_TIEPOINTS, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelTiepoint"},
        {TRN_TAG_TRANSFORMATION, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelTransformation"},
        {TRN_TAG_KEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "GeoKeyDirectory"},
        {TRN_TAG_KEY_DOUBLES, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "GeoDoubleParams"},
        {TRN_TAG_KEY_TEXT, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "GeoAsciiParams"},
        {TRN_TAG_GDAL_METADATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "GDALMetadata"},
        {TRN_TAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "GDALNoData"}};
    return TIFFMergeFieldInfo(handle, FIELDS, TRN_COUNT(FIELDS)) == 0;
}

static bool write_layout(TIFF *handle, const terrain_world_info *info)
{
    const uint32_t fields[][2] = {{TIFFTAG_IMAGEWIDTH, (uint32_t)info->width},
                                  {TIFFTAG_IMAGELENGTH, (uint32_t)info->height},
                                  {TIFFTAG_TILEWIDTH, SIDE},
                                  {TIFFTAG_TILELENGTH, SIDE},
                                  {TIFFTAG_SAMPLESPERPIXEL, 1},
                                  {TIFFTAG_BITSPERSAMPLE, 32},
                                  {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                  {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                                  {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                  {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
                                  {TIFFTAG_ZIPQUALITY, 1},
                                  {TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT}};
    for (size_t i = 0; i < TRN_COUNT(fields); i++)
        if (!TIFFSetField(handle, fields[i][0], fields[i][1]))
            return false;
    return declare_tags(handle) && TIFFSetField(handle, TRN_TAG_GDAL_NODATA, "nan") &&
           TIFFSetField(handle, TRN_TAG_GDAL_METADATA,
                        "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" "
                        "role=\"unittype\">metre</Item></GDALMetadata>");
}

/* A map with no place on the Earth still keeps the size of its cells. */
static bool write_place(TIFF *handle, const terrain_world_info *info)
{
    double t[6] = {0, info->spacing_x, 0, 0, 0, -info->spacing_z};
    if (info->georeference)
        memcpy(t, info->georeference->transform, sizeof t);
    else if (info->spacing_x == 1 && info->spacing_z == 1)
        return true;
    trn_affine_shift(t, -0.5, -0.5);
    if (t[2] == 0 && t[4] == 0 && t[1] > 0 && t[5] < 0)
        return TIFFSetField(handle, TRN_TAG_PIXEL_SCALE, 3, (const double[]){t[1], -t[5], 0}) &&
               TIFFSetField(handle, TRN_TAG_TIEPOINTS, 6, (const double[]){0, 0, 0, t[0], t[3], 0});
    const double matrix[16] = {t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], [15] = 1};
    return TIFFSetField(handle, TRN_TAG_TRANSFORMATION, 16, matrix);
}

/* 0 if the system has no EPSG code that a key can hold. */
static int epsg_code(const PJ *system)
{
    const char *authority = system ? proj_get_id_auth_name(system, 0) : NULL;
    if (!authority || strcmp(authority, "EPSG") != 0)
        return 0;
    const long code = strtol(proj_get_id_code(system, 0), NULL, 10);
    return code > 0 && code < KvUserDefined ? (int)code : 0;
}

static void set_citation(PJ_CONTEXT *proj, GTIF *keys, const PJ *system)
{
    static const char *const OPTIONS[] = {"MULTILINE=NO", NULL};
    const char *wkt = proj_as_wkt(proj, system, PJ_WKT1_GDAL, OPTIONS);
    char citation[4096];
    trn_text text = trn_text_in(citation, sizeof citation);
    trn_add(&text, TRN_WKT_CITATION);
    trn_add(&text, wkt ? wkt : "");
    GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1, KvUserDefined);
    GTIFKeySet(keys, PCSCitationGeoKey, TYPE_ASCII, 0, citation);
}

static void set_keys(PJ_CONTEXT *proj, GTIF *keys, const PJ *system, const PJ *vertical)
{
    GTIFSetVersionNumbers(keys, GEOTIFF_SPEC_1_1_VERSION, GEOTIFF_SPEC_1_1_KEY_REVISION,
                          GEOTIFF_SPEC_1_1_MINOR_REVISION);
    GTIFKeySet(keys, GTRasterTypeGeoKey, TYPE_SHORT, 1, RasterPixelIsArea);
    const bool geographic = trn_is_geographic(system);
    if (epsg_code(system) == 0) {
        set_citation(proj, keys, system);
    } else {
        GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1,
                   geographic ? ModelTypeGeographic : ModelTypeProjected);
        GTIFKeySet(keys, geographic ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey, TYPE_SHORT, 1,
                   epsg_code(system));
    }
    if (epsg_code(vertical) != 0 && trn_axis_unit(proj, vertical) == 1)
        GTIFKeySet(keys, VerticalCSTypeGeoKey, TYPE_SHORT, 1, epsg_code(vertical));
}

static bool write_system(const trn_tiff *tiff, const terrain_georeference *georeference,
                         terrain_error *error)
{
    if (!georeference || !georeference->system || !*georeference->system)
        return true;
    PJ_CONTEXT *proj = trn_quiet_proj(error);
    if (!proj)
        return false;
    PJ *system = trn_system_part(proj, georeference->system, false);
    PJ *vertical = trn_system_part(proj, georeference->system, true);
    GTIF *keys = system ? GTIFNewEx(tiff->handle, trn_geokeys_discard_message, NULL) : NULL;
    if (keys)
        set_keys(proj, keys, system, vertical);
    const bool written = system
                             ? trn_tiff_check(tiff, keys && GTIFWriteKeys(keys), error)
                             : TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                                        "PROJ does not know the map's coordinate system, %.200s.",
                                        georeference->system);
    if (keys)
        GTIFFree(keys);
    proj_destroy(system);
    proj_destroy(vertical);
    proj_context_destroy(proj);
    return written;
}

static bool write_tile(terrain_world *world, const trn_tiff *tiff, terrain_rect rect,
                       tile_buffers *buffers, terrain_error *error)
{
    if (!terrain_read_samples(world, rect, buffers->samples, buffers->holes, error))
        return false;
    for (int32_t row = 0; row < SIDE; row++)
        for (int32_t column = 0; column < SIDE; column++) {
            const int32_t at = row * rect.width + column;
            const bool ground = row < rect.height && column < rect.width && !buffers->holes[at];
            buffers->padded[row * SIDE + column] = ground ? buffers->samples[at] : NAN;
        }
    const tmsize_t written = TIFFWriteTile(tiff->handle, buffers->padded, (uint32_t)rect.column,
                                           (uint32_t)rect.row, 0, 0);
    return trn_tiff_check(tiff, written >= 0, error);
}

static bool write_tiles(terrain_world *world, const terrain_world_info *info, const trn_tiff *tiff,
                        terrain_progress_fn progress, void *progress_user, terrain_error *error)
{
    tile_buffers *buffers = TRN_RESERVE(trn_world_host(world), tile_buffers, 1, error);
    const uint32_t count = TIFFNumberOfTiles(tiff->handle);
    uint32_t done = 0;
    bool written = buffers != NULL;
    for (int32_t row = 0; written && row < info->height; row += SIDE)
        for (int32_t column = 0; written && column < info->width; column += SIDE) {
            const terrain_rect rect = {column, row, trn_least(SIDE, info->width - column),
                                       trn_least(SIDE, info->height - row)};
            written = write_tile(world, tiff, rect, buffers, error) &&
                      (!progress || progress(progress_user, (double)++done / count) ||
                       TRN_FAIL(error, TERRAIN_ERROR_CANCELLED, "The export was cancelled."));
        }
    trn_free(trn_world_host(world), buffers);
    return written;
}

bool terrain_export_geotiff(terrain_world *world, const char *path, terrain_progress_fn progress,
                            void *progress_user, terrain_error *error)
{
    terrain_world_info info = {.size = sizeof info};
    if (!trn_check_release(error) || !terrain_world_get_info(world, &info, error))
        return false;
    /* Compression may gain nothing, and a classic TIFF ends at 4 GiB. */
    const bool big = (double)(info.width + SIDE) * (info.height + SIDE) * sizeof(float) > 4e9;
    trn_writer writer;
    trn_tiff tiff = {.handle = NULL};
    bool written =
        trn_writer_open(&writer, trn_world_host(world), path, error) &&
        trn_tiff_create(&tiff, &writer, big, error) &&
        trn_tiff_check(&tiff, write_layout(tiff.handle, &info) && write_place(tiff.handle, &info),
                       error) &&
        write_system(&tiff, info.georeference, error) &&
        write_tiles(world, &info, &tiff, progress, progress_user, error) &&
        trn_tiff_check(&tiff, TIFFFlush(tiff.handle), error);
    trn_tiff_close(&tiff);
    written = written && trn_writer_commit(&writer, error);
    trn_writer_close(&writer);
    return written;
}
