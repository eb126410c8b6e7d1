/* What one source file and its sidecars say of themselves. A raster holds no file open. */
#ifndef TRN_IMPORT_SOURCE_RASTER_H
#define TRN_IMPORT_SOURCE_RASTER_H

#include "import/formats/sample_layout.h"
#include "import/source_file.h"

typedef enum trn_decoding_library {
    TRN_DECODED_BY_GDAL,
    TRN_DECODED_BY_LIBTIFF,
    TRN_DECODED_BY_STB,
    TRN_DECODED_BY_TINYEXR,
    TRN_DECODED_AS_POINTS,
    TRN_NOT_CODED /* Raw samples, and .hgt. */
} trn_decoding_library;

typedef struct trn_source_raster {
    const char *path; /* Borrowed. */
    bool picture;     /* It is imagery or a splat map, so the settings for heights do not apply. */
    trn_decoding_library library;
    trn_sample_layout layout;
    bool colour;           /* The first three bands are red, green and blue. */
    bool codes;            /* The samples are shades, with no unit of their own. */
    bool lossy;            /* Its compression has changed its samples. */
    bool marked_text;      /* It starts with a byte order mark, which GDAL must not see. */
    bool exported;         /* terrain_export_geotiff wrote it. */
    uint8_t (*palette)[4]; /* 256 colours, or NULL. */
    terrain_rect *areas;   /* If there are any, all else is void. */
    size_t area_count;

    /* Of the band that holds the heights. */
    bool has_nodata;
    double nodata, scale, offset;
    bool depths;   /* The samples count downwards, whatever the system says. */
    char unit[48]; /* As the file spells it. */

    bool placed;
    double transform[6];                 /* As in terrain_georeference: of the samples' centres. */
    const trn_coordinate_system *system; /* NULL if unknown. */
} trn_source_raster;

void trn_raster_free(const terrain_hooks *hooks, trn_source_raster *raster);

/* For the readers of each format. */
bool trn_check_sides(const char *path, uint64_t width, uint64_t height, terrain_error *error);
/* Makes the whole raster one block, so that its rows can be read in any order. */
bool trn_decode_at_once(trn_source_raster *raster, terrain_error *error);
bool trn_raster_add_area(const terrain_hooks *hooks, trn_source_raster *raster, terrain_rect area,
                         terrain_error *error);
/* `transform` gives the centre of the sample at (`at`, `at`), counted in samples from the first's
 * centre: -0.5 for a transform of corners. */
void trn_raster_place(trn_source_raster *raster, const double transform[6], double at);

static inline terrain_rect trn_raster_rect(const trn_source_raster *raster)
{
    return (terrain_rect){0, 0, raster->layout.width, raster->layout.height};
}

#endif
