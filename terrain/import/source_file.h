/* The bytes of a source, which lies on disk or in an archive, and the files beside it. */
#ifndef TRN_IMPORT_SOURCE_FILE_H
#define TRN_IMPORT_SOURCE_FILE_H

#include "import/importer.h"

/* Serves one thread at a time. */
typedef struct trn_source_file {
    const char *path; /* Borrowed. */
    uint64_t length;
    terrain_file *on_disk;
    struct trn_archive_member *in_archive;
} trn_source_file;

/* Closing a file that is zeroed, or failed to open, is harmless. */
bool trn_source_open(trn_source_file *file, const terrain_hooks *hooks, const char *path,
                     terrain_error *error);
bool trn_source_read(const trn_source_file *file, uint64_t offset, void *bytes, size_t count,
                     terrain_error *error);
void trn_source_close(trn_source_file *file);
/* A whole file of at most `limit` bytes, with two zeros after it. */
uint8_t *trn_source_read_whole(const terrain_hooks *hooks, const char *path, uint64_t limit,
                               size_t *length, terrain_error *error);

/* Whether the path is one that trn_gis_list_archive could give. */
bool trn_is_in_archive(const char *path);
/* The rest of such a path, which starts with the archive's own. */
const char *trn_past_archive_prefix(const char *path);
bool trn_is_archive(const char *path);
bool trn_source_exists(const char *path);

typedef enum trn_sidecar {
    TRN_SIDECAR_WORLD,
    TRN_SIDECAR_PRJ,
    TRN_SIDECAR_AUX,
    TRN_SIDECAR_MASK,
    TRN_SIDECAR_HDR,
    TRN_SIDECAR_COUNT
} trn_sidecar;

bool trn_find_sidecar(const char *path, trn_sidecar kind, char found[TERRAIN_PATH_BYTES]);

/* Adds the file on disk that holds `path` to the import's inputs. */
bool trn_add_input(trn_importer *importer, const char *path, terrain_error *error);

#endif
