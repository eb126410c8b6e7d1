/* Reading through the host's file hooks. */
#ifndef TRN_BASE_READER_H
#define TRN_BASE_READER_H

#include "base/async_read.h"
#include "base/os_file.h"

enum {
    TRN_HEAD_BYTES = 16 * 1024 /* What the first read of an asynchronous file asks for. */
};

typedef struct trn_kept_range trn_kept_range;

typedef struct trn_reader {
    trn_host host;
    char *path; /* For messages. NULL when closed. */
    uint64_t length;
    void *async, *hooked; /* It is open through one of these three. */
    trn_os_file file;

    trn_kept_range *kept; /* Bytes that need no read. They change only while a file is opened. */
    /* If it defers, a call that would wait for bytes to keep fails instead, with no error, and
     * leaves them `coming`. Once they have come, start again from trn_reader_learn_length. */
    bool defers;
    trn_kept_range *coming;
} trn_reader;

bool trn_reader_open(trn_reader *reader, const trn_host *host, const char *path,
                     terrain_error *error);
/* The same in two steps, of which only the second waits for an asynchronous file. */
bool trn_reader_begin(trn_reader *reader, const trn_host *host, const char *path,
                      terrain_error *error);
bool trn_reader_learn_length(trn_reader *reader, terrain_error *error);
bool trn_reader_is_waiting(const trn_reader *reader);

/* Gives a range, and keeps it. If that takes a read, up to `lead` bytes before it are kept too. */
const uint8_t *trn_reader_keep(trn_reader *reader, uint64_t offset, size_t count, size_t lead,
                               terrain_error *error);
/* NULL unless the range is kept. */
const uint8_t *trn_reader_recall(const trn_reader *reader, uint64_t offset, size_t count);
void trn_reader_forget(trn_reader *reader);

/* Safe from several threads. Reading past the end is a format error. */
bool trn_reader_read(const trn_reader *reader, uint64_t offset, uint8_t *bytes, size_t count,
                     terrain_error *error);
/* Only for an asynchronous file. */
void trn_reader_begin_read(const trn_reader *reader, trn_async_read *read);
/* Harmless on a reader that is zeroed or failed to open. */
void trn_reader_close(trn_reader *reader);

/* A whole file of at most `limit` bytes, with a zero after it. Free it with trn_free. */
uint8_t *trn_read_whole(const trn_host *host, const char *path, size_t limit, size_t *length,
                        terrain_error *error);

#endif
