#include "base/reader.h"

#include <errno.h>
#include <inttypes.h>

#include "base/os_folder.h"

static bool fail_hook(terrain_error *error, const char *verb, const char *path)
{
    return TRN_FAIL(error, TERRAIN_ERROR_IO, "Cannot %s %s: the file hook failed.", verb, path);
}

/* False if the hook refuses the file, but not if it leaves it to others. */
static bool offer_to_async_hook(trn_reader *reader, const char *path, terrain_error *error)
{
    const terrain_hooks *hooks = &reader->host.hooks;
    terrain_error said = {0};
    if (hooks->open_async)
        reader->async = hooks->open_async(hooks->async_user, path, &said);
    return reader->async || said.code == TERRAIN_OK ||
           TRN_FAIL(error, said.code, "%.*s", (int)sizeof said.message - 1, said.message);
}

static bool open_blocking(trn_reader *reader, const char *path, terrain_error *error)
{
    const terrain_hooks *hooks = &reader->host.hooks;
    if (hooks->open_file) {
        reader->hooked = hooks->open_file(hooks->file_user, path, &reader->length);
        return reader->hooked || fail_hook(error, "open", reader->path);
    }
    reader->file = trn_os_open(path, &reader->length);
    if (reader->file == TRN_NO_FILE && terrain_path_is_url(path))
        return TRN_FAIL(error, TERRAIN_ERROR_IO,
                        "Cannot open %s: it is a URL, and no hook takes it. Link terrain::http and "
                        "give its hooks.",
                        reader->path);
    return reader->file != TRN_NO_FILE || trn_fail_io(error, "open", reader->path);
}

bool trn_reader_begin(trn_reader *reader, const trn_host *host, const char *path,
                      terrain_error *error)
{
    *reader = (trn_reader){.host = *host, .file = TRN_NO_FILE};
    if (!path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The path is NULL.");
    char shown[TERRAIN_PATH_BYTES];
    terrain_path_for_display(path, shown);
    reader->path = trn_copy_text(host, shown, error);
    const bool opened = reader->path && offer_to_async_hook(reader, path, error) &&
                        (reader->async || open_blocking(reader, path, error));
    if (!opened)
        trn_reader_close(reader);
    return opened;
}

bool trn_reader_open(trn_reader *reader, const trn_host *host, const char *path,
                     terrain_error *error)
{
    const bool opened =
        trn_reader_begin(reader, host, path, error) && trn_reader_learn_length(reader, error);
    if (!opened)
        trn_reader_close(reader);
    return opened;
}

static trn_async_file async_file_of(const trn_reader *reader)
{
    return (trn_async_file){&reader->host.hooks, reader->async, reader->path};
}

static bool read_storage(const trn_reader *reader, uint64_t offset, uint8_t *bytes, size_t count,
                         terrain_error *error)
{
    const terrain_hooks *hooks = &reader->host.hooks;
    if (reader->async) {
        trn_awaited_read read;
        trn_awaited_read_begin(&read, async_file_of(reader),
                               (terrain_read){.offset = offset, .count = count, .bytes = bytes});
        return trn_awaited_read_end(&read, false, error);
    }
    if (reader->hooked)
        return hooks->read_file(hooks->file_user, reader->hooked, offset, bytes, count) ||
               fail_hook(error, "read", reader->path);
    return trn_os_read(reader->file, offset, bytes, count) ||
           trn_fail_io(error, "read", reader->path);
}

struct trn_kept_range {
    trn_kept_range *next;
    uint64_t offset;
    size_t count;
    trn_awaited_read read;
    uint8_t bytes[];
};

const uint8_t *trn_reader_recall(const trn_reader *reader, uint64_t offset, size_t count)
{
    for (const trn_kept_range *kept = reader->kept; kept; kept = kept->next)
        if (offset >= kept->offset && count <= kept->count &&
            offset - kept->offset <= kept->count - count)
            return kept->bytes + (offset - kept->offset);
    return NULL;
}

static bool keep_if_read(trn_reader *reader, trn_kept_range *range, bool read)
{
    if (read) {
        range->next = reader->kept;
        reader->kept = range;
    } else {
        trn_free(&reader->host, range);
    }
    return read;
}

bool trn_reader_is_waiting(const trn_reader *reader)
{
    return reader->coming && !trn_awaited_read_is_finished(&reader->coming->read);
}

static bool take_coming(trn_reader *reader, bool cancel, terrain_error *error)
{
    trn_kept_range *range = reader->coming;
    reader->coming = NULL;
    const bool read = trn_awaited_read_end(&range->read, cancel, error);
    if (read && !reader->kept) {
        reader->length = range->read.async.request.file_length;
        range->count = reader->length < range->count ? (size_t)reader->length : range->count;
    }
    return keep_if_read(reader, range, read);
}

static bool fetch_range(trn_reader *reader, uint64_t offset, size_t count, terrain_error *error)
{
    trn_kept_range *range = trn_allocate(&reader->host, 1, sizeof *range + count, false, error);
    if (!range)
        return false;
    range->offset = offset;
    range->count = count;
    if (!reader->async)
        return keep_if_read(reader, range,
                            read_storage(reader, offset, range->bytes, count, error));
    reader->coming = range;
    trn_awaited_read_begin(
        &range->read, async_file_of(reader),
        (terrain_read){
            .offset = offset, .count = count, .bytes = range->bytes, .first = !reader->kept});
    return !(reader->defers && trn_reader_is_waiting(reader)) && take_coming(reader, false, error);
}

bool trn_reader_learn_length(trn_reader *reader, terrain_error *error)
{
    if (reader->coming)
        return take_coming(reader, false, error);
    return !reader->async || reader->kept || fetch_range(reader, 0, TRN_HEAD_BYTES, error);
}

static bool check_range(const trn_reader *reader, uint64_t offset, size_t count,
                        terrain_error *error)
{
    return (offset <= reader->length && count <= reader->length - offset) ||
           TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    "%s is cut short: it has %" PRIu64 " bytes, and %zu are needed at %" PRIu64 ".",
                    reader->path, reader->length, count, offset);
}

const uint8_t *trn_reader_keep(trn_reader *reader, uint64_t offset, size_t count, size_t lead,
                               terrain_error *error)
{
    if (!check_range(reader, offset, count, error))
        return NULL;
    if (count == 0)
        return (const uint8_t *)"";
    lead = offset < lead ? (size_t)offset : lead;
    if (!trn_reader_recall(reader, offset, count) &&
        !fetch_range(reader, offset - lead, lead + count, error))
        return NULL;
    return trn_reader_recall(reader, offset, count);
}

void trn_reader_forget(trn_reader *reader)
{
    while (reader->kept) {
        trn_kept_range *range = reader->kept;
        reader->kept = range->next;
        trn_free(&reader->host, range);
    }
}

bool trn_reader_read(const trn_reader *reader, uint64_t offset, uint8_t *bytes, size_t count,
                     terrain_error *error)
{
    if (!check_range(reader, offset, count, error))
        return false;
    const uint8_t *kept = trn_reader_recall(reader, offset, count);
    if (kept)
        memcpy(bytes, kept, count);
    return kept || count == 0 || read_storage(reader, offset, bytes, count, error);
}

void trn_reader_begin_read(const trn_reader *reader, trn_async_read *read)
{
    trn_async_read_begin(read, async_file_of(reader));
}

void trn_reader_close(trn_reader *reader)
{
    const terrain_hooks *hooks = &reader->host.hooks;
    if (!reader->path)
        return;
    if (reader->coming)
        take_coming(reader, true, NULL);
    trn_reader_forget(reader);
    if (reader->async)
        hooks->close_async(hooks->async_user, reader->async);
    if (reader->hooked)
        hooks->close_file(hooks->file_user, reader->hooked);
    if (reader->file != TRN_NO_FILE)
        trn_os_close(reader->file);
    trn_free(&reader->host, reader->path);
    reader->path = NULL;
}

struct terrain_file {
    trn_reader reader;
    uint8_t *mapping;
};

terrain_file *terrain_file_open(const char *path, const terrain_hooks *hooks, uint64_t *length,
                                terrain_error *error)
{
    trn_host host;
    terrain_file *file =
        trn_host_init(&host, hooks, error) ? TRN_NEW(&host, terrain_file, 1, error) : NULL;
    if (!file)
        return NULL;
    if (!trn_reader_open(&file->reader, &host, path, error)) {
        trn_free(&host, file);
        return NULL;
    }
    if (length)
        *length = file->reader.length;
    return file;
}

bool terrain_file_read(terrain_file *file, uint64_t offset, void *bytes, size_t count,
                       terrain_error *error)
{
    return file ? trn_reader_read(&file->reader, offset, bytes, count, error)
                : TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The file is NULL.");
}

const uint8_t *terrain_file_map(terrain_file *file, terrain_error *error)
{
    if (!file || file->reader.file == TRN_NO_FILE) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "The file is NULL, or was opened by hooks.");
        return NULL;
    }
    errno = EFBIG;
    if (!file->mapping && (size_t)file->reader.length == file->reader.length)
        file->mapping = trn_os_map(file->reader.file, (size_t)file->reader.length);
    if (!file->mapping)
        trn_fail_io(error, "map", file->reader.path);
    return file->mapping;
}

void terrain_file_trim(terrain_file *file)
{
    if (file && file->mapping)
        trn_os_trim(file->mapping, (size_t)file->reader.length);
}

void terrain_file_close(terrain_file *file)
{
    if (!file)
        return;
    if (file->mapping)
        trn_os_unmap(file->mapping, (size_t)file->reader.length);
    trn_reader_close(&file->reader);
    trn_free(&file->reader.host, file);
}

uint8_t *trn_read_whole(const trn_host *host, const char *path, size_t limit, size_t *length,
                        terrain_error *error)
{
    trn_reader reader;
    if (!trn_reader_open(&reader, host, path, error))
        return NULL;
    uint8_t *bytes = NULL;
    *length = (size_t)reader.length;
    if (reader.length > limit)
        trn_set_error(error, TERRAIN_ERROR_LIMIT, "%s has %" PRIu64 " bytes; the limit is %zu.",
                      reader.path, reader.length, limit);
    else
        bytes = TRN_NEW(host, uint8_t, *length + 1, error);
    if (bytes && !trn_reader_read(&reader, 0, bytes, *length, error)) {
        trn_free(host, bytes);
        bytes = NULL;
    }
    trn_reader_close(&reader);
    return bytes;
}
