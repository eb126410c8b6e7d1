/* Every use of GDAL lies inside a session, which keeps GDAL quiet and off the network. A session
 * changes only its own thread, and puts back what the host had there. */
#ifndef TRN_IMPORT_GDAL_GDAL_SESSION_H
#define TRN_IMPORT_GDAL_GDAL_SESSION_H

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "import/gis.h"

/* Must stay in place until it has ended. */
typedef struct trn_gdal_session {
    char **host_options;
    bool failed;
    bool out_of_memory;
    char complaint[400]; /* GDAL's first error. */
} trn_gdal_session;

void trn_gdal_begin(trn_gdal_session *session);
void trn_gdal_end(trn_gdal_session *session);
/* True if `succeeded` and GDAL has met no error; else blames the file. */
bool trn_gdal_check(const trn_gdal_session *session, bool succeeded, const char *path,
                    terrain_error *error);

typedef struct trn_gdal_file_name {
    char text[TERRAIN_PATH_BYTES + 32];
} trn_gdal_file_name;
/* Puts "./" before a path such as "scan:1.tif", whose start GDAL would take for a service's.
 * With `marked_text`, the name is that of the file's bytes after its byte order mark. */
trn_gdal_file_name trn_gdal_name(const char *path, bool marked_text);

/* Opens a file that trn_gdal_open_vetted has passed. NULL if GDAL cannot. */
GDALDatasetH trn_gdal_open(const char *path, bool marked_text);

/* First makes sure that the file, and each that it names, is local and of a format on our list, and
 * adds them to the import's inputs. Gives a VRT its areas, and the unit of its sources. */
GDALDatasetH trn_gdal_open_vetted(trn_importer *importer, trn_gdal_session *session,
                                  trn_source_raster *raster, terrain_error *error);
/* Whether the driver is on that list. */
bool trn_gdal_is_allowed(GDALDriverH driver);

/* Takes only WKT and "EPSG:n", never the name of a file. NULL if it is neither. Its axes are east,
 * then north. */
OGRSpatialReferenceH trn_gdal_parse_system(const char *text);
/* Gives the import's own copy of a system; NULL only on failure. */
const trn_coordinate_system *
trn_gdal_take_system(trn_importer *importer, OGRSpatialReferenceH reference, terrain_error *error);

/* Fills what the raster still lacks from its world file and its .prj. */
bool trn_gdal_apply_sidecars(trn_importer *importer, trn_source_raster *raster,
                             terrain_error *error);

/* Gives a raster that GDAL decodes its layout, with `band` as the model. */
bool trn_gdal_lay_out(GDALDatasetH dataset, GDALRasterBandH band, trn_source_raster *raster,
                      terrain_error *error);
/* Whether the band has a mask that is neither its nodata value nor an alpha band. */
static inline bool trn_gdal_has_mask(GDALRasterBandH band)
{
    return GDALGetMaskFlags(band) == GMF_PER_DATASET || GDALGetMaskFlags(band) == 0;
}

#endif
