/* libtiff over our own files, with its messages kept for our errors. Nothing here touches libtiff's
 * process-wide handlers or tag tables. */
#ifndef TRN_IMPORT_TIFF_FILE_H
#define TRN_IMPORT_TIFF_FILE_H

#include <tiffio.h>

#include "base/reader.h"

enum {
    TRN_TAG_PIXEL_SCALE = 33550,
    TRN_TAG_TIEPOINTS = 33922,
    TRN_TAG_TRANSFORMATION = 34264,
    TRN_TAG_KEYS = 34735,
    TRN_TAG_KEY_DOUBLES = 34736,
    TRN_TAG_KEY_TEXT = 34737,
    TRN_TAG_GDAL_METADATA = 42112,
    TRN_TAG_GDAL_NODATA = 42113
};

/* Must stay in place while it is open. */
typedef struct trn_tiff {
    TIFF *handle;
    trn_reader reader;
    const trn_writer *writer; /* Instead of the reader. */
    uint64_t position, length;
    uint8_t *mapping;
    terrain_error fault; /* The first failed read or write, or damage that libtiff passed over. */
    char complaint[256]; /* libtiff's first error, which counts only if a call fails. */
} trn_tiff;

/* A mapped file lets libtiff decode a strip without first copying all of it. Close the file even if
 * opening fails; closing a zeroed one is harmless. */
bool trn_tiff_open(trn_tiff *tiff, const trn_host *host, const char *path, bool mapped,
                   terrain_error *error);
bool trn_tiff_create(trn_tiff *tiff, const trn_writer *writer, bool big, terrain_error *error);
void trn_tiff_close(trn_tiff *tiff);

/* True if `succeeded` and libtiff has met no fault; else reports the fault. */
bool trn_tiff_check(const trn_tiff *tiff, bool succeeded, terrain_error *error);

/* The values of a tag that libtiff may not know. NULL if it is absent, or of another type. */
void *trn_tiff_values(const trn_tiff *tiff, uint32_t tag, TIFFDataType type, uint32_t *count);
/* A copy of such a tag's text, or of "". Free it with trn_free. */
char *trn_tiff_text(const trn_tiff *tiff, uint32_t tag, terrain_error *error);

#endif
