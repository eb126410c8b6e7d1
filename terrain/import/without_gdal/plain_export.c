/* Without GDAL: exports of maps with north up, whose system is given by EPSG codes or is none. */
#include <stdlib.h>

#include "import/formats/tiff_file.h"
#include "import/gis.h"
#include "import/without_gdal/gdal_absent.h"

#ifdef _WIN32
#include <windows.h>
#endif

static int keep_quiet(TIFF *handle, void *user, const char *module, const char *format,
                      va_list arguments)
{
    (void)handle, (void)user, (void)module, (void)format, (void)arguments;
    return 1;
}

static TIFF *create(const trn_geotiff_job *job)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_quiet, NULL);
#ifdef _WIN32
    wchar_t path[TERRAIN_PATH_BYTES] = {0};
    MultiByteToWideChar(CP_UTF8, 0, job->draft, -1, path, TERRAIN_PATH_BYTES);
    TIFF *handle = TIFFOpenWExt(path, job->big ? "w8" : "w", options);
#else
    TIFF *handle = TIFFOpenExt(job->draft, job->big ? "w8" : "w", options);
#endif
    TIFFOpenOptionsFree(options);
    return handle;
}

static bool write_tags(TIFF *handle, const trn_geotiff_job *job, uint16_t code, uint16_t vertical)
{
    static const TIFFFieldInfo FIELDS[] = {
        {TRN_TAG_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelPixelScale"},
        {TRN_TAG_TIEPOINTS, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelTiepoint"},
        {TRN_TAG_GEOKEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "GeoKeyDirectory"},
        {TRN_TAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "GDALNoData"}};
    const uint32_t tags[][2] = {{TIFFTAG_IMAGEWIDTH, (uint32_t)job->width},
                                {TIFFTAG_IMAGELENGTH, (uint32_t)job->height},
                                {TIFFTAG_TILEWIDTH, TRN_EXPORT_TILE_SIDE},
                                {TIFFTAG_TILELENGTH, TRN_EXPORT_TILE_SIDE},
                                {TIFFTAG_BITSPERSAMPLE, 32},
                                {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                                {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
                                {TIFFTAG_ZIPQUALITY, 1},
                                {TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT}};
    for (size_t i = 0; i < IMPORT_COUNT(tags); i++)
        if (!TIFFSetField(handle, tags[i][0], tags[i][1]))
            return false;
    /* The register keeps the 4000s for geographic systems. */
    const bool degrees = code / 1000 == 4;
    const uint16_t count = vertical ? 4 : 3;
    const uint16_t keys[][4] = {
        {1, 1, 1, count},
        {TRN_KEY_MODEL, 0, 1, degrees ? 2 : 1},
        {TRN_KEY_RASTER_TYPE, 0, 1, 1},
        {degrees ? TRN_KEY_GEOGRAPHIC_SYSTEM : TRN_KEY_PROJECTED_SYSTEM, 0, 1, code},
        {TRN_KEY_VERTICAL_SYSTEM, 0, 1, vertical}};
    const double *t = job->corners;
    return TIFFMergeFieldInfo(handle, FIELDS, IMPORT_COUNT(FIELDS)) == 0 &&
           TIFFSetField(handle, TIFFTAG_SOFTWARE, TRN_EXPORT_MARK) &&
           TIFFSetField(handle, TRN_TAG_GDAL_NODATA, "nan") &&
           TIFFSetField(handle, TRN_TAG_PIXEL_SCALE, 3, (const double[]){t[1], -t[5], 0}) &&
           TIFFSetField(handle, TRN_TAG_TIEPOINTS, 6, (const double[]){0, 0, 0, t[0], t[3], 0}) &&
           (code == 0 || TIFFSetField(handle, TRN_TAG_GEOKEYS, 4 * (count + 1), keys));
}

/* Whether the system is none, or one that plain_geotiff.c would read back. */
static bool read_codes(const char *system, long codes[2])
{
    char *end = NULL;
    if (!system || !*system)
        return true;
    if (strncmp(system, "EPSG:", 5) != 0)
        return false;
    codes[0] = strtol(system + 5, &end, 10);
    codes[1] = *end == '+' ? strtol(end, &end, 10) : 0;
    return *end == '\0' && trn_is_plain_system(codes[0], codes[1]);
}

bool trn_gis_write_geotiff(trn_geotiff_job *job, terrain_error *error)
{
    long codes[2] = {0, 0};
    const double *t = job->corners;
    if (!read_codes(job->system, codes) || t[1] <= 0 || t[2] != 0 || t[4] != 0 || t[5] >= 0)
        return trn_refuse_without_gdal(
            "The map", "is turned, or is neither in degrees on WGS 84 nor in UTM", "", error);
    TIFF *handle = create(job);
    bool written = handle && write_tags(handle, job, (uint16_t)codes[0], (uint16_t)codes[1]);
    bool made = true;
    for (uint32_t i = 0; written && made && i < TIFFNumberOfTiles(handle); i++) {
        float *tile = job->tile(job, (int32_t)i, error);
        made = tile != NULL;
        written = !made || TIFFWriteEncodedTile(handle, i, tile, TIFFTileSize(handle)) >= 0;
    }
    written = written && (!made || TIFFFlush(handle));
    if (handle)
        TIFFClose(handle);
    return made && (written || IMPORT_FAIL(error, TERRAIN_ERROR_IO,
                                           "Cannot write %s. Is the disk full?", job->name));
}
