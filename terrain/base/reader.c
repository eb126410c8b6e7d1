#include "base/reader.h"

#include <errno.h>
#include <inttypes.h>

#include "base/os_folder.h"

static bool fail_hook(terrain_error *error, const char *verb, const char *path)
{
    return TRN_FAIL(error, TERRAIN_ERROR_IO, "Cannot %s %s: the file hook failed.", verb, path);
}

bool trn_reader_open(trn_reader *reader, const trn_host *host, const char *path,
                     terrain_error *error)
{
    const terrain_hooks *hooks = &host->hooks;
    *reader = (trn_reader){.host = *host, .file = TRN_NO_FILE};
    if (!path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The path is NULL.");
    reader->path = trn_copy_text(host, path, error);
    if (!reader->path)
        return false;
    bool opened = false;
    if (hooks->open_file) {
        reader->hooked = hooks->open_file(hooks->file_user, path, &reader->length);
        opened = reader->hooked || fail_hook(error, "open", path);
    } else {
        reader->file = trn_os_open(path, &reader->length);
        opened = reader->file != TRN_NO_FILE || trn_fail_io(error, "open", path);
    }
    if (!opened)
        trn_reader_close(reader);
    return opened;
}

bool trn_reader_read(const trn_reader *reader, uint64_t offset, uint8_t *bytes, size_t count,
                     terrain_error *error)
{
    const terrain_hooks *hooks = &reader->host.hooks;
    if (offset > reader->length || count > reader->length - offset)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is cut short: it has %" PRIu64 " bytes, and %zu are needed at %" PRIu64
                        ".",
                        reader->path, reader->length, count, offset);
    if (reader->hooked)
        return hooks->read_file(hooks->file_user, reader->hooked, offset, bytes, count) ||
               fail_hook(error, "read", reader->path);
    return trn_os_read(reader->file, offset, bytes, count) ||
           trn_fail_io(error, "read", reader->path);
}

void trn_reader_close(trn_reader *reader)
{
    if (!reader->path)
        return;
    if (reader->hooked)
        reader->host.hooks.close_file(reader->host.hooks.file_user, reader->hooked);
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
    if (!file || file->reader.hooked) {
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
                      path, reader.length, limit);
    else
        bytes = TRN_NEW(host, uint8_t, *length + 1, error);
    if (bytes && !trn_reader_read(&reader, 0, bytes, *length, error)) {
        trn_free(host, bytes);
        bytes = NULL;
    }
    trn_reader_close(&reader);
    return bytes;
}
