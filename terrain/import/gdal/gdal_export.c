/* Exports, written by GDAL. */
#include "import/gdal/gdal_session.h"

static const char NOWHERE[] = "LOCAL_CS[\"Unplaced\",UNIT[\"metre\",1]]";

static bool write_meaning(GDALDatasetH dataset, trn_geotiff_job *job, terrain_error *error)
{
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    GDALSetMetadataItem(dataset, "TIFFTAG_SOFTWARE", TRN_EXPORT_MARK, NULL);
    GDALSetGeoTransform(dataset, job->corners);
    GDALSetRasterNoDataValue(band, NAN);
    GDALSetRasterUnitType(band, "metre");
    if (job->system && !*job->system)
        return true;
    OGRSpatialReferenceH reference = trn_gdal_parse_system(job->system ? job->system : NOWHERE);
    if (!reference)
        return IMPORT_REFUSE(error, "GDAL does not know the map's coordinate system, %.200s.",
                             job->system);
    GDALSetSpatialRef(dataset, reference);
    OSRRelease(reference);
    return true;
}

/* The tiles are made outside the session, as that runs the host's own code. */
static bool write_tiles(GDALDatasetH dataset, trn_geotiff_job *job, trn_gdal_session *session,
                        terrain_error *error)
{
    const int32_t across = (job->width - 1) / TRN_EXPORT_TILE_SIDE + 1;
    const int32_t down = (job->height - 1) / TRN_EXPORT_TILE_SIDE + 1;
    for (int32_t i = 0; i < across * down && !session->failed; i++) {
        trn_gdal_end(session);
        float *tile = job->tile(job, i, error);
        trn_gdal_begin(session);
        if (!tile)
            return false;
        session->failed |=
            GDALWriteBlock(GDALGetRasterBand(dataset, 1), i % across, i / across, tile) != CE_None;
    }
    return true;
}

bool trn_gis_write_geotiff(trn_geotiff_job *job, terrain_error *error)
{
    /* Tiles that are all holes are left out, so a sparse map gives a small file. */
    char *options[] = {"TILED=YES",   "COMPRESS=DEFLATE", "ZLEVEL=1",
                       "PREDICTOR=3", "SPARSE_OK=YES",    job->big ? "BIGTIFF=YES" : "BIGTIFF=NO",
                       NULL};
    trn_gdal_session session;
    trn_gdal_begin(&session);
    GDALDriverH driver = GDALGetDriverByName("GTiff");
    GDALDatasetH dataset = driver ? GDALCreate(driver, trn_gdal_name(job->draft, false).text,
                                               job->width, job->height, 1, GDT_Float32, options)
                                  : NULL;
    const bool made = !dataset || (write_meaning(dataset, job, error) &&
                                   write_tiles(dataset, job, &session, error));
    if (dataset)
        GDALClose(dataset);
    trn_gdal_end(&session);
    return made && ((dataset && !session.failed) ||
                    IMPORT_FAIL(error, TERRAIN_ERROR_IO, "Cannot write %s. GDAL says: %s",
                                job->name, session.complaint));
}
