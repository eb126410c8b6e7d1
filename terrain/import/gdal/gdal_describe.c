/* What a file means, as GDAL reads it. */
#include <stdio.h>

#include <cpl_minixml.h>

#include "import/formats/tiff_file.h"
#include "import/gdal/gdal_session.h"
#include "import/source_text.h"

/* Values of GeoTIFF keys. */
enum {
    FOOT = 9002,
    US_SURVEY_FOOT = 9003,
    USER_DEFINED = 32767
};

static bool has_driver(GDALDatasetH dataset, const char *names)
{
    return trn_is_among(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), names);
}

static bool read_palette(const terrain_hooks *hooks, GDALRasterBandH band,
                         trn_source_raster *raster, terrain_error *error)
{
    GDALColorTableH table = GDALGetRasterColorTable(band);
    if (!table || raster->layout.bits != 8 || raster->layout.kind != TRN_UNSIGNED_SAMPLES)
        return true;
    raster->palette = trn_import_allocate(hooks, 256, sizeof *raster->palette, error);
    for (int i = 0; raster->palette && i < trn_lesser(GDALGetColorEntryCount(table), 256); i++) {
        const GDALColorEntry *entry = GDALGetColorEntry(table, i);
        const bool is_void = raster->has_nodata && raster->nodata == i;
        const short parts[4] = {entry->c1, entry->c2, entry->c3, (short)(is_void ? 0 : entry->c4)};
        for (int part = 0; part < 4; part++)
            raster->palette[i][part] = (uint8_t)parts[part];
    }
    return raster->palette != NULL;
}

static bool read_band(trn_importer *importer, GDALDatasetH dataset, GDALRasterBandH band,
                      trn_source_raster *raster, terrain_error *error)
{
    /* stb_image has replaced a palette's indexes and widened narrow samples, and shows the
     * transparent colour itself. */
    const bool recoded =
        raster->library == TRN_DECODED_BY_STB &&
        (GDALGetRasterColorTable(band) || GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE") ||
         GDALGetMetadataItem(dataset, "NODATA_VALUES", NULL));
    int has_nodata = 0;
    const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
    if (has_nodata && !recoded) {
        raster->has_nodata = true;
        raster->nodata = nodata;
    }
    raster->scale = GDALGetRasterScale(band, NULL);
    raster->offset = GDALGetRasterOffset(band, NULL);
    if (*GDALGetRasterUnitType(band))
        (void)snprintf(raster->unit, sizeof raster->unit, "%s", GDALGetRasterUnitType(band));
    /* netCDF's way to say so, which GDAL also copies into other formats. */
    const char *positive = GDALGetMetadataItem(band, "positive", NULL);
    raster->depths |= positive && EQUAL(positive, "down");
    return recoded || read_palette(&importer->hooks, band, raster, error);
}

static bool read_place(trn_importer *importer, GDALDatasetH dataset, trn_source_raster *raster,
                       terrain_error *error)
{
    double t[6];
    /* Several drivers give the identity for a file with no place. */
    if (GDALGetGeoTransform(dataset, t) == CE_None &&
        (t[0] != 0 || t[1] != 1 || t[3] != 0 || t[5] != 1 ||
         has_driver(dataset, "gtiff|terragen"))) {
        /* These two put north first, yet count their rows northwards. */
        if (has_driver(dataset, "terragen|leveller"))
            t[5] = -fabs(t[5]);
        trn_raster_place(raster, t, -0.5);
    }
    if (!raster->placed && GDALGetGCPCount(dataset) > 0)
        trn_assume(importer,
                   "%s is placed by control points, which are ignored. Put it on a grid: gdalwarp "
                   "%s warped.tif",
                   raster->path, trn_quote_path(raster->path).text);
    OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset);
    return !reference || (raster->system = trn_gdal_take_system(importer, reference, error));
}

/* Two things that GDAL passes over. It takes a system that it does not know for local metres. And
 * many files name a vertical system in metres, such as NAVD88, with a unit of feet: the key that is
 * not the default was chosen on purpose, but GDAL follows the other. */
static bool read_doubtful_keys(trn_importer *importer, trn_source_raster *raster,
                               terrain_error *error)
{
    const bool unknown = !raster->system || raster->system->local;
    const bool in_metres =
        !unknown && raster->system->height_unit == 1 && trn_unit_in_metres(raster->unit) == 1;
    if (!raster->placed || !(unknown || in_metres))
        return true;
    trn_tiff_file tiff;
    const bool opened = trn_tiff_open(&tiff, &importer->hooks, raster->path, false, error);
    const uint16_t code = opened ? trn_tiff_geokey(&tiff, TRN_KEY_PROJECTED_SYSTEM) : 0;
    const uint16_t unit = opened ? trn_tiff_geokey(&tiff, TRN_KEY_VERTICAL_UNIT) : 0;
    trn_tiff_close(&tiff);
    if (unknown && code > 0 && code < USER_DEFINED)
        trn_assume(
            importer,
            "%s uses the coordinate system EPSG:%d, which GDAL does not know, so its unit is "
            "taken as the metre. import.cell_size sets the size of a cell.",
            raster->path, code);
    if (in_metres && (unit == FOOT || unit == US_SURVEY_FOOT))
        (void)snprintf(raster->unit, sizeof raster->unit, unit == FOOT ? "foot" : "US survey foot");
    return opened;
}

/* GDAL fills an ENVI file that is cut short with zeros. */
static bool check_length(GDALDatasetH dataset, const trn_source_raster *raster,
                         terrain_error *error)
{
    const char *header = GDALGetMetadataItem(dataset, "header_offset", "ENVI");
    const double needed =
        (double)trn_rect_samples(trn_raster_rect(raster)) * GDALGetRasterCount(dataset) *
            GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1))) +
        (header ? CPLAtof(header) : 0);
    VSIStatBufL status;
    return GDALGetMetadataItem(dataset, "file_compression", "ENVI") ||
           (VSIStatL(raster->path, &status) == 0 && (double)status.st_size >= needed) ||
           IMPORT_REFUSE(error, "%s is cut short: its .hdr file calls for %.0f bytes.",
                         raster->path, needed);
}

static bool describe_dataset(trn_importer *importer, GDALDatasetH dataset,
                             trn_source_raster *raster, terrain_error *error)
{
    const int bands = GDALGetRasterCount(dataset);
    if (bands == 0)
        return IMPORT_REFUSE(error,
                             "%s holds several rasters, or none. Take out the heights with "
                             "gdal_translate; gdalinfo lists what there is.",
                             raster->path);
    const int chosen = raster->picture ? 1 : trn_greater(importer->options.band, 1);
    GDALRasterBandH band = GDALGetRasterBand(dataset, trn_lesser(chosen, bands));
    if (raster->library == TRN_DECODED_BY_GDAL || trn_gdal_has_mask(band)) {
        raster->library = TRN_DECODED_BY_GDAL;
        const char *reversible =
            GDALGetMetadataItem(dataset, "COMPRESSION_REVERSIBILITY", "IMAGE_STRUCTURE");
        const char *compression = GDALGetMetadataItem(dataset, "COMPRESSION", "IMAGE_STRUCTURE");
        raster->lossy = has_driver(dataset, "jpeg") || (reversible && EQUAL(reversible, "LOSSY")) ||
                        (compression && trn_is_among(compression, "jpeg|ycbcr jpeg"));
        raster->codes = has_driver(dataset, "png|jpeg|webp|bmp|tga|pnm");
        if (!trn_gdal_lay_out(dataset, band, raster, error))
            return false;
    }
    return read_band(importer, dataset, band, raster, error) &&
           read_place(importer, dataset, raster, error) &&
           (!has_driver(dataset, "gtiff") || read_doubtful_keys(importer, raster, error)) &&
           (!has_driver(dataset, "envi") || check_length(dataset, raster, error));
}

/* GDAL does not open raw files, OpenEXR or points, so it reads their .aux.xml as one pixel's. */
static bool describe_by_stand_in(trn_importer *importer, const char *aux, trn_source_raster *raster,
                                 terrain_error *error)
{

    char name[64];
    char its_aux[80];
    (void)snprintf(name, sizeof name, "/vsimem/terrain-%p.tif", (void *)raster);
    (void)snprintf(its_aux, sizeof its_aux, "%s.aux.xml", name);
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), name, 1, 1, 1, GDT_Float64, NULL));
    GDALDatasetH dataset = CPLCopyFile(its_aux, aux) == 0 ? trn_gdal_open(name, false) : NULL;
    const bool described =
        dataset ? read_band(importer, dataset, GDALGetRasterBand(dataset, 1), raster, error) &&
                      read_place(importer, dataset, raster, error)
                : IMPORT_REFUSE(error, "GDAL cannot read %s.", aux);
    if (dataset)
        GDALClose(dataset);
    VSIUnlink(name);
    VSIUnlink(its_aux);
    return described;
}

/* GDAL would pass over a damaged one, and with it over a scale or a place. */
static bool check_aux(const trn_gdal_session *session, const char *path, terrain_error *error)
{
    CPLXMLNode *document = CPLParseXMLFile(path);
    const bool sound = document && CPLGetXMLNode(document, "=PAMDataset");
    CPLDestroyXMLNode(document);
    return trn_gdal_check(session, sound, path, error);
}

static bool describe(trn_importer *importer, trn_gdal_session *session, trn_source_raster *raster,
                     terrain_error *error)
{
    char aux[TERRAIN_PATH_BYTES];
    const bool has_aux = trn_find_sidecar(raster->path, TRN_SIDECAR_AUX, aux);
    if (has_aux && !(trn_add_input(importer, aux, error) && check_aux(session, aux, error)))
        return false;
    if (raster->library == TRN_NOT_CODED || raster->library == TRN_DECODED_BY_TINYEXR ||
        raster->library == TRN_DECODED_AS_POINTS)
        return !has_aux || describe_by_stand_in(importer, aux, raster, error);
    GDALDatasetH dataset = trn_gdal_open_vetted(importer, session, raster, error);
    if (!dataset)
        return false;
    const bool described = describe_dataset(importer, dataset, raster, error);
    GDALClose(dataset);
    return described;
}

bool trn_gis_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    /* Without PROJ's database, feet would pass for metres. */
    const bool described = trn_gis_degrees(importer, error) &&
                           describe(importer, &session, raster, error) &&
                           trn_gdal_apply_sidecars(importer, raster, error);
    trn_gdal_end(&session);
    return described;
}
