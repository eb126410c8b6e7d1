/* All that the importer asks of geographic software. gdal/ answers with GDAL. without_gdal/ answers
 * for the few files that leave no doubt, and refuses the rest. */
#ifndef TRN_IMPORT_GIS_H
#define TRN_IMPORT_GIS_H

#include <terrain/world.h>

#include "import/source_raster.h"

/* Adds what the file and its sidecars mean: its place, system, nodata, scale and unit. It also
 * gives a TRN_DECODED_BY_GDAL raster its layout, and may make any raster one of those. */
bool trn_gis_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error);
/* Longitude and latitude on WGS 84. */
const trn_coordinate_system *trn_gis_degrees(trn_importer *importer, terrain_error *error);

/* Turns the coordinates of `count` points into degrees east and north, and gives the two radii of
 * the planet in metres. False if the system cannot place them. */
bool trn_gis_to_degrees(const trn_coordinate_system *system, trn_plane_point *points, size_t count,
                        double radii[2]);

/* Decodes a rectangle of a TRN_DECODED_BY_GDAL raster as its layout says. The first call opens
 * `*dataset`, which starts as NULL. */
typedef struct trn_gis_dataset trn_gis_dataset;
bool trn_gis_decode(const trn_source_raster *raster, trn_gis_dataset **dataset, terrain_rect rect,
                    uint8_t *bytes, terrain_error *error);
void trn_gis_close_dataset(trn_gis_dataset *dataset);

/* Samples in their place on a planet. */
typedef struct trn_sample_grid {
    double transform[6];                 /* As in terrain_georeference. */
    const trn_coordinate_system *system; /* NULL if unknown. */
} trn_sample_grid;

/* The samples of a rectangle, each of `channels` floats, with NaN for voids. */
typedef struct trn_sample_window {
    terrain_rect rect;
    int32_t channels;
    float *values;
    size_t row_samples; /* From one row to the next. */
} trn_sample_window;

/* In samples. A map's sample that lies exactly on the edge of a source's cell counts to the cell
 * before it, as grids that start on a whole degree then cover each other's last column. */
#define TRN_EDGE_NUDGE 1e-5

/* Takes the samples of a source's grid to a map's. It serves one thread at a time. Longitudes are
 * counted within half a turn of the source's `source_centre`, or the map's `map_centre`. */
typedef struct trn_warper trn_warper;
trn_warper *trn_warper_create(const terrain_hooks *hooks, const trn_sample_grid *source,
                              double source_centre, const trn_sample_grid *map, double map_centre,
                              terrain_error *error);
void trn_warper_destroy(trn_warper *warper);
/* Points are in samples, and become NaN where there is no way. */
void trn_warper_move(trn_warper *warper, bool to_map, trn_plane_point *points, size_t count);
/* Interpolates bilinearly, and leaves `map` alone where the source has nothing. */
bool trn_warper_resample(trn_warper *warper, const trn_sample_window *source,
                         const trn_sample_window *map, terrain_error *error);

enum {
    TRN_EXPORT_TILE_SIDE = 256
};
/* In the Software tag, by which an export is known again. */
#define TRN_EXPORT_MARK "terrain export"

/* A GeoTIFF of float32 metres, for trn_gis_write_geotiff. */
typedef struct trn_geotiff_job {
    const char *name, *draft; /* For messages, and the file to write. */
    int32_t width, height;
    double corners[6];  /* The transform, counted from the first cell's outer corner. */
    const char *system; /* NULL for plain metres that lie nowhere; "" if unknown. */
    bool big;
    /* Gives tile `index`, counted in rows, with NaN for holes and past the map; NULL on failure. */
    float *(*tile)(struct trn_geotiff_job *job, int32_t index, terrain_error *error);
} trn_geotiff_job;

/* A system that GeoTIFF's keys cannot hold is left in the draft's .aux.xml. */
bool trn_gis_write_geotiff(trn_geotiff_job *job, terrain_error *error);

#endif
