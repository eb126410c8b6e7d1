/* The rasters that an import's paths stand for, once folders and archives are opened. */
#ifndef TRN_IMPORT_SOURCE_LIST_H
#define TRN_IMPORT_SOURCE_LIST_H

#include "import/source_raster.h"

typedef struct trn_source_list {
    trn_path_list files; /* In the order given; those of a folder or archive by name. */
    trn_source_raster *rasters;
    size_t count;
} trn_source_list;

/* Reads headers and sidecars only. Start with a zeroed list, and free it even if this fails. */
bool trn_source_list_describe(trn_importer *importer, const char *const *paths, size_t path_count,
                              bool pictures, trn_source_list *list, terrain_error *error);
void trn_source_list_free(const terrain_hooks *hooks, trn_source_list *list);

#endif
