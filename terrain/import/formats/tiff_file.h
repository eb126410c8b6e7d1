/* libtiff over our own files, with its messages kept for our errors. Nothing here touches libtiff's
 * process-wide handlers or tag tables. */
#ifndef TRN_IMPORT_FORMATS_TIFF_FILE_H
#define TRN_IMPORT_FORMATS_TIFF_FILE_H

#include <tiffio.h>

#include "import/source_file.h"

enum {
    TRN_TAG_PIXEL_SCALE = 33550,
    TRN_TAG_TIEPOINTS = 33922,
    TRN_TAG_TRANSFORMATION = 34264,
    TRN_TAG_GEOKEYS = 34735,
    TRN_TAG_GDAL_METADATA = 42112,
    TRN_TAG_GDAL_NODATA = 42113,
    /* The keys, from the OGC GeoTIFF standard 1.1. */
    TRN_KEY_MODEL = 1024,
    TRN_KEY_RASTER_TYPE = 1025,
    TRN_KEY_GEOGRAPHIC_SYSTEM = 2048,
    TRN_KEY_ANGULAR_UNIT = 2054,
    TRN_KEY_PROJECTED_SYSTEM = 3072,
    TRN_KEY_LINEAR_UNIT = 3076,
    TRN_KEY_VERTICAL_SYSTEM = 4096,
    TRN_KEY_VERTICAL_UNIT = 4099
};

/* Must stay in place while it is open. */
typedef struct trn_tiff_file {
    TIFF *handle;
    const terrain_hooks *hooks;
    trn_source_file file;
    uint64_t position;
    const uint8_t *mapping;
    terrain_error fault; /* The first failed read, or damage that libtiff passed over. */
    char complaint[256]; /* libtiff's first error, which counts only if a call fails. */
} trn_tiff_file;

/* A mapped file lets libtiff decode a strip without first copying all of it. Close the file even if
 * opening fails; closing a zeroed one is harmless. */
bool trn_tiff_open(trn_tiff_file *tiff, const terrain_hooks *hooks, const char *path, bool mapped,
                   terrain_error *error);
void trn_tiff_close(trn_tiff_file *tiff);

/* True if `succeeded` and libtiff has met no fault; else reports the fault. */
bool trn_tiff_check(const trn_tiff_file *tiff, bool succeeded, terrain_error *error);

uint16_t trn_tiff_short(const trn_tiff_file *tiff, uint32_t tag, uint16_t fallback);
/* 0 if the tag is absent. */
uint32_t trn_tiff_long(const trn_tiff_file *tiff, uint32_t tag);
/* The values of a tag that libtiff may not know. NULL if it is absent, or of another type. */
void *trn_tiff_values(const trn_tiff_file *tiff, uint32_t tag, TIFFDataType type, uint32_t *count);
/* The value of a GeoTIFF key that is one number; 0 if it is absent. */
uint16_t trn_tiff_geokey(const trn_tiff_file *tiff, uint16_t key);

#endif
