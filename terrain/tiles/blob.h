/* Bytes that several threads write and read at any offset, in a file or in memory. */
#ifndef TRN_TILES_BLOB_H
#define TRN_TILES_BLOB_H

#include "base/file.h"
#include "base/thread.h"

typedef struct trn_blob trn_blob;

trn_blob *trn_blob_in_memory(const trn_host *host, terrain_error *error);
/* A draft that replaces `path` when it is committed. */
trn_blob *trn_blob_in_file(const trn_host *host, const char *path, terrain_error *error);
/* A file in the folder of `path`, which leaves nothing behind. */
trn_blob *trn_blob_beside_file(const trn_host *host, const char *path, terrain_error *error);
bool trn_blob_commit(trn_blob *blob, terrain_error *error);
/* `blob` may be NULL. */
void trn_blob_destroy(trn_blob *blob);

/* Adds `count` bytes to the length, and returns where they start. */
uint64_t trn_blob_reserve(trn_blob *blob, uint64_t count);
bool trn_blob_write(trn_blob *blob, uint64_t offset, const uint8_t *bytes, size_t count,
                    terrain_error *error);
/* Only of bytes that have been written. */
bool trn_blob_read(trn_blob *blob, uint64_t offset, uint8_t *bytes, size_t count,
                   terrain_error *error);

/* Opens a finished blob as if it were a file called `name`. The blob must outlive the reader. */
bool trn_blob_open_reader(trn_blob *blob, const char *name, trn_reader *reader,
                          terrain_error *error);

#endif
