/* From source files whose headers have been read to a .terrain file. */
#ifndef TRN_IMPORT_IMPORT_BAKE_H
#define TRN_IMPORT_IMPORT_BAKE_H

#include "import/source_list.h"

typedef struct trn_map_sources {
    trn_source_list heights;
    trn_source_list pictures[3]; /* By terrain_image_role; empty for none. */
} trn_map_sources;

bool trn_bake_sources(trn_importer *importer, trn_map_sources *sources, const char *path,
                      terrain_error *error);

#endif
