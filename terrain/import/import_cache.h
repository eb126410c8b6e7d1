/* Baked maps kept between runs. An entry is NAME-STAMP.terrain with its notes, NAME-STAMP.txt.
 * NAME stands for the paths given, and STAMP for all that the bake depended on. */
#ifndef TRN_IMPORT_IMPORT_CACHE_H
#define TRN_IMPORT_IMPORT_CACHE_H

#include "import/importer.h"

typedef struct trn_import_cache_entry {
    char name[40]; /* NAME-STAMP. */
    char path[TERRAIN_PATH_BYTES], notes_path[TERRAIN_PATH_BYTES];
} trn_import_cache_entry;

/* Works out where the import belongs, once its inputs are known. */
bool trn_import_cache_locate(const trn_importer *importer, trn_import_cache_entry *entry,
                             terrain_error *error);
/* The journal of the entry's bake, if the entry is as that bake left it; else
 * NULL. Free it with trn_import_free. */
char *trn_import_cache_recall(trn_importer *importer, const trn_import_cache_entry *entry);
/* Completes an entry that has been baked, and removes others until the cache is within its bound.
 */
bool trn_import_cache_record(trn_importer *importer, const trn_import_cache_entry *entry,
                             const char *assumptions, terrain_error *error);

#endif
