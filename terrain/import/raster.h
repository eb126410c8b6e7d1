/* What one source file and its sidecars say of themselves. A raster holds no file open. */
#ifndef TRN_IMPORT_RASTER_H
#define TRN_IMPORT_RASTER_H

#include "base/reader.h"
#include "import/importer.h"
#include "import/samples.h"

typedef enum trn_format {
    TRN_FORMAT_TIFF,
    TRN_FORMAT_PICTURE, /* PNG or JPEG. */
    TRN_FORMAT_RAW      /* .hgt too. */
} trn_format;

typedef struct trn_raster {
    const char *path; /* Borrowed. */
    trn_format format;
    trn_layout layout;
    bool colour;           /* The first three bands are red, green and blue. */
    bool codes;            /* The samples are shades, with no unit of their own. */
    bool empty;            /* It is sparse, and has no block at all. */
    uint8_t (*palette)[3]; /* 256 colours, or NULL. */

    /* A TIFF image whose zeros mark the voids. */
    char *mask_path; /* NULL if none. */
    uint64_t mask_directory;
    trn_layout mask_layout;

    /* Of the band that import.band picks. */
    bool has_nodata;
    double nodata, scale, offset;
    double height_unit; /* Metres; NaN if not declared. */

    bool placed;
    double transform[6]; /* As in terrain_georeference: of the samples' centres. */
    char *system;        /* As PROJ reads it; NULL if unknown. */
} trn_raster;

/* Free the raster even if this fails. */
bool trn_raster_describe(trn_importer *importer, const char *path, trn_raster *raster,
                         terrain_error *error);
void trn_raster_free(const trn_host *host, trn_raster *raster);

/* Whether the file is a baked map, by its name or its first bytes. */
bool trn_is_baked(const trn_host *host, const char *path);

/* For the readers of each format. */
bool trn_tiff_describe(trn_importer *importer, trn_raster *raster, terrain_error *error);
bool trn_tiff_describe_mask(trn_importer *importer, trn_raster *raster, const char *path,
                            terrain_error *error);
bool trn_picture_describe(const trn_reader *file, trn_raster *raster, terrain_error *error);
bool trn_raw_describe(trn_importer *importer, const trn_reader *file, trn_raster *raster,
                      terrain_error *error);
bool trn_hgt_describe(trn_importer *importer, uint64_t length, trn_raster *raster,
                      terrain_error *error);

bool trn_check_sides(const char *path, uint64_t width, uint64_t height, terrain_error *error);
/* `transform` gives the centre of the sample at (`at`, `at`), counted in samples from the first's
 * centre: -0.5 for a transform of corners. */
void trn_raster_place(trn_raster *raster, const double transform[6], double at);
bool trn_raster_set_system(const trn_host *host, trn_raster *raster, const char *system,
                           terrain_error *error);
/* Takes a unit of height by its name, or warns that it is unknown. */
void trn_raster_set_unit(trn_importer *importer, trn_raster *raster, const char *name);

#define TRN_FOOT 0.3048
#define TRN_US_FOOT (1200.0 / 3937.0)

#endif
