#include "tiles/blob.h"

#include <errno.h>

enum {
    PAGE_BYTES = 256 * 1024
};

struct trn_blob {
    trn_host host;
    trn_mutex mutex;
    uint64_t length;
    bool in_file;
    trn_writer writer;
    uint8_t **pages; /* Each is made when it is first written. */
    size_t page_capacity;
};

trn_blob *trn_blob_in_memory(const trn_host *host, terrain_error *error)
{
    trn_blob *blob = TRN_NEW(host, trn_blob, 1, error);
    if (blob) {
        blob->host = *host;
        trn_mutex_init(&blob->mutex);
    }
    return blob;
}

trn_blob *trn_blob_in_file(const trn_host *host, const char *path, terrain_error *error)
{
    trn_blob *blob = trn_blob_in_memory(host, error);
    if (!blob)
        return NULL;
    blob->in_file = true;
    if (trn_writer_open(&blob->writer, host, path, error))
        return blob;
    trn_blob_destroy(blob);
    return NULL;
}

trn_blob *trn_blob_beside_file(const trn_host *host, const char *path, terrain_error *error)
{
    trn_blob *blob = trn_blob_in_file(host, path, error);
    if (blob)
        trn_writer_unname(&blob->writer);
    return blob;
}

bool trn_blob_commit(trn_blob *blob, terrain_error *error)
{
    return trn_writer_commit(&blob->writer, error);
}

void trn_blob_destroy(trn_blob *blob)
{
    if (!blob)
        return;
    if (blob->in_file)
        trn_writer_close(&blob->writer);
    for (size_t page = 0; page < blob->page_capacity; page++)
        trn_free(&blob->host, blob->pages[page]);
    trn_free(&blob->host, blob->pages);
    trn_mutex_destroy(&blob->mutex);
    trn_free(&blob->host, blob);
}

uint64_t trn_blob_reserve(trn_blob *blob, uint64_t count)
{
    trn_mutex_lock(&blob->mutex);
    const uint64_t start = blob->length;
    blob->length += count;
    trn_mutex_unlock(&blob->mutex);
    return start;
}

static uint8_t *make_page(trn_blob *blob, size_t page, terrain_error *error)
{
    if (page >= blob->page_capacity) {
        const size_t capacity = 2 * page + 16;
        uint8_t **pages = TRN_NEW(&blob->host, uint8_t *, capacity, error);
        if (!pages)
            return NULL;
        if (blob->pages)
            memcpy(pages, blob->pages, blob->page_capacity * sizeof *pages);
        trn_free(&blob->host, blob->pages);
        blob->pages = pages;
        blob->page_capacity = capacity;
    }
    if (!blob->pages[page])
        blob->pages[page] = TRN_RESERVE(&blob->host, uint8_t, PAGE_BYTES, error);
    return blob->pages[page];
}

/* Finds an offset in memory, and cuts `*count` down to the rest of its page. */
static uint8_t *locate(trn_blob *blob, uint64_t offset, size_t *count, terrain_error *error)
{
    trn_mutex_lock(&blob->mutex);
    uint8_t *page = make_page(blob, (size_t)(offset / PAGE_BYTES), error);
    trn_mutex_unlock(&blob->mutex);
    const size_t start = (size_t)(offset % PAGE_BYTES);
    if (*count > PAGE_BYTES - start)
        *count = PAGE_BYTES - start;
    return page ? page + start : NULL;
}

bool trn_blob_write(trn_blob *blob, uint64_t offset, const uint8_t *bytes, size_t count,
                    terrain_error *error)
{
    if (blob->in_file)
        return trn_writer_write(&blob->writer, offset, bytes, count, error);
    for (size_t done = 0, part = count; done < count; done += part, part = count - done) {
        uint8_t *place = locate(blob, offset + done, &part, error);
        if (!place)
            return false;
        memcpy(place, bytes + done, part);
    }
    return true;
}

bool trn_blob_read(trn_blob *blob, uint64_t offset, uint8_t *bytes, size_t count,
                   terrain_error *error)
{
    if (blob->in_file)
        return trn_os_read(blob->writer.file, offset, bytes, count) ||
               TRN_FAIL(error, TERRAIN_ERROR_IO, "Cannot read the temporary file of %s: %s.",
                        blob->writer.path, strerror(errno));
    for (size_t done = 0, part = count; done < count; done += part, part = count - done) {
        const uint8_t *place = locate(blob, offset + done, &part, error);
        if (!place)
            return false;
        memcpy(bytes + done, place, part);
    }
    return true;
}

static void *open_hook(void *user, const char *path, uint64_t *length)
{
    (void)path;
    *length = trn_blob_reserve(user, 0);
    return user;
}

static bool read_hook(void *user, void *file, uint64_t offset, void *bytes, size_t count)
{
    (void)user;
    return trn_blob_read(file, offset, bytes, count, NULL);
}

static void close_hook(void *user, void *file)
{
    (void)user, (void)file;
}

bool trn_blob_open_reader(trn_blob *blob, const char *name, trn_reader *reader,
                          terrain_error *error)
{
    trn_host host = blob->host;
    host.hooks.open_file = open_hook;
    host.hooks.read_file = read_hook;
    host.hooks.close_file = close_hook;
    host.hooks.file_user = blob;
    return trn_reader_open(reader, &host, name, error);
}
