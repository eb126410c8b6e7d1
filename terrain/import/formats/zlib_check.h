/* Verifies a zlib or gzip stream's checksum. Neither stb_image nor libtiff always reads as far as
 * that. */
#ifndef TRN_IMPORT_FORMATS_ZLIB_CHECK_H
#define TRN_IMPORT_FORMATS_ZLIB_CHECK_H

#include <zlib.h>

#include "import/source_file.h"

/* Start with it zeroed, and finish it in any case. */
typedef struct trn_zlib_check {
    z_stream stream;
    int status;
} trn_zlib_check;

/* Reads part of a file. It continues the stream if `check` is given, and the CRC-32 if `crc` is.
 * The host can cancel a long read through `importer`, which may be NULL. */
bool trn_check_bytes(trn_importer *importer, const trn_source_file *file, uint64_t offset,
                     uint64_t count, trn_zlib_check *check, uint32_t *crc, terrain_error *error);
/* Whether the stream came to its end, with the right checksum. */
bool trn_zlib_check_finish(trn_zlib_check *check);

#endif
