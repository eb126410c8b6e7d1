/* Tells a source's format, and has the right reader describe it. */
#ifndef TRN_IMPORT_SOURCE_FORMAT_H
#define TRN_IMPORT_SOURCE_FORMAT_H

#include "import/source_raster.h"

/* Start with `path` and `picture` set and all else zero. Free the raster even if this fails. */
bool trn_raster_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error);

/* Whether the file is a baked map, by its name or its first bytes. */
bool trn_is_baked(const terrain_hooks *hooks, const char *path);
/* Reads a file through, to verify its checksums or whatever else its format offers. */
bool trn_check_contents(trn_importer *importer, const char *path, terrain_error *error);

#endif
