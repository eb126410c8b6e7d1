#include "bake/shared_bytes.h"

#include "base/output.h"

enum {
    PAGE_BYTES = 256 * 1024
};

struct trn_shared_bytes {
    trn_host host;
    trn_mutex mutex;
    uint64_t length;
    const char *path; /* For messages. NULL in memory. */
    trn_os_file file;
    bool owns_file;
    uint8_t **pages; /* Each is made when it is first written. */
    size_t page_capacity;
};

trn_shared_bytes *trn_bytes_in_memory(const trn_host *host, terrain_error *error)
{
    trn_shared_bytes *shared = TRN_NEW(host, trn_shared_bytes, 1, error);
    if (shared) {
        shared->host = *host;
        trn_mutex_init(&shared->mutex);
    }
    return shared;
}

trn_shared_bytes *trn_bytes_in_output(terrain_output *output, terrain_error *error)
{
    trn_shared_bytes *shared =
        trn_output_has_draft(output, error) ? trn_bytes_in_memory(&output->host, error) : NULL;
    if (shared) {
        shared->path = output->path;
        shared->file = output->file;
    }
    return shared;
}

trn_shared_bytes *trn_bytes_beside_output(const terrain_output *output, terrain_error *error)
{
    trn_shared_bytes *shared = trn_bytes_in_memory(&output->host, error);
    if (!shared)
        return NULL;
    char name[sizeof output->draft];
    shared->path = output->path;
    shared->file = trn_create_draft(output->target, name);
    if (shared->file == TRN_NO_FILE) {
        trn_set_io_error(error, "write", output->path);
        trn_bytes_destroy(shared);
        return NULL;
    }
    shared->owns_file = true;
    trn_os_remove(name);
    return shared;
}

void trn_bytes_destroy(trn_shared_bytes *shared)
{
    if (!shared)
        return;
    if (shared->owns_file)
        trn_os_close(shared->file);
    for (size_t page = 0; page < shared->page_capacity; page++)
        trn_free(&shared->host, shared->pages[page]);
    trn_free(&shared->host, shared->pages);
    trn_mutex_destroy(&shared->mutex);
    trn_free(&shared->host, shared);
}

uint64_t trn_bytes_reserve(trn_shared_bytes *shared, uint64_t count)
{
    trn_mutex_lock(&shared->mutex);
    const uint64_t start = shared->length;
    shared->length += count;
    trn_mutex_unlock(&shared->mutex);
    return start;
}

bool trn_bytes_reserve_zeros(trn_shared_bytes *shared, uint64_t count, uint64_t *start,
                             terrain_error *error)
{
    /* A file reads as zeros up to the last byte that was written. */
    const uint8_t zero = 0;
    *start = trn_bytes_reserve(shared, count + 1);
    return trn_bytes_write(shared, *start + count, &zero, 1, error);
}

static uint8_t *make_page(trn_shared_bytes *shared, size_t page, terrain_error *error)
{
    if (page >= shared->page_capacity) {
        const size_t capacity = 2 * page + 16;
        uint8_t **pages = TRN_NEW(&shared->host, uint8_t *, capacity, error);
        if (!pages)
            return NULL;
        if (shared->pages)
            memcpy(pages, shared->pages, shared->page_capacity * sizeof *pages);
        trn_free(&shared->host, shared->pages);
        shared->pages = pages;
        shared->page_capacity = capacity;
    }
    if (!shared->pages[page])
        shared->pages[page] = TRN_NEW(&shared->host, uint8_t, PAGE_BYTES, error);
    return shared->pages[page];
}

/* Finds an offset in memory, and cuts `*count` down to the rest of its page. */
static uint8_t *locate(trn_shared_bytes *shared, uint64_t offset, size_t *count,
                       terrain_error *error)
{
    trn_mutex_lock(&shared->mutex);
    uint8_t *page = make_page(shared, (size_t)(offset / PAGE_BYTES), error);
    trn_mutex_unlock(&shared->mutex);
    const size_t start = (size_t)(offset % PAGE_BYTES);
    if (*count > PAGE_BYTES - start)
        *count = PAGE_BYTES - start;
    return page ? page + start : NULL;
}

bool trn_bytes_write(trn_shared_bytes *shared, uint64_t offset, const uint8_t *bytes, size_t count,
                     terrain_error *error)
{
    if (shared->path)
        return trn_os_write(shared->file, offset, bytes, count) ||
               trn_fail_io(error, "write", shared->path);
    for (size_t done = 0, part = count; done < count; done += part, part = count - done) {
        uint8_t *place = locate(shared, offset + done, &part, error);
        if (!place)
            return false;
        memcpy(place, bytes + done, part);
    }
    return true;
}

bool trn_bytes_read(trn_shared_bytes *shared, uint64_t offset, uint8_t *bytes, size_t count,
                    terrain_error *error)
{
    if (shared->path)
        return trn_os_read(shared->file, offset, bytes, count) ||
               trn_fail_io(error, "read the temporary file of", shared->path);
    for (size_t done = 0, part = count; done < count; done += part, part = count - done) {
        const uint8_t *place = locate(shared, offset + done, &part, error);
        if (!place)
            return false;
        memcpy(bytes + done, place, part);
    }
    return true;
}

static void *open_hook(void *user, const char *path, uint64_t *length)
{
    (void)path;
    *length = trn_bytes_reserve(user, 0);
    return user;
}

static bool read_hook(void *user, void *file, uint64_t offset, void *bytes, size_t count)
{
    (void)user;
    return trn_bytes_read(file, offset, bytes, count, NULL);
}

static void close_hook(void *user, void *file)
{
    (void)user;
    trn_bytes_destroy(file);
}

bool trn_bytes_into_reader(trn_shared_bytes *shared, const char *name, trn_reader *reader,
                           terrain_error *error)
{
    trn_host host = shared->host;
    host.hooks.open_async = NULL;
    host.hooks.open_file = open_hook;
    host.hooks.read_file = read_hook;
    host.hooks.close_file = close_hook;
    host.hooks.file_user = shared;
    const bool opened = trn_reader_open(reader, &host, name, error);
    if (!opened)
        trn_bytes_destroy(shared);
    return opened;
}
