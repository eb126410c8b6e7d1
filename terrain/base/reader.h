/* Reading through the host's file hooks. */
#ifndef TRN_BASE_READER_H
#define TRN_BASE_READER_H

#include "base/host.h"
#include "base/os_file.h"

typedef struct trn_reader {
    trn_host host;
    char *path; /* NULL when closed. */
    uint64_t length;
    void *hooked;
    trn_os_file file;
} trn_reader;

bool trn_reader_open(trn_reader *reader, const trn_host *host, const char *path,
                     terrain_error *error);
/* Safe from several threads. Reading past the end is a format error. */
bool trn_reader_read(const trn_reader *reader, uint64_t offset, uint8_t *bytes, size_t count,
                     terrain_error *error);
/* Harmless on a reader that is zeroed or failed to open. */
void trn_reader_close(trn_reader *reader);

/* A whole file of at most `limit` bytes, with a zero after it. Free it with trn_free. */
uint8_t *trn_read_whole(const trn_host *host, const char *path, size_t limit, size_t *length,
                        terrain_error *error);

#endif
