#include "import/source_file.h"

#include <inttypes.h>

#include "import/gis_archives.h"
#include "import/source_text.h"

const char *trn_past_archive_prefix(const char *path)
{
    static const char *const PREFIXES[] = {"/vsizip/", "/vsitar/", "/vsigzip/"};
    for (size_t i = 0; i < IMPORT_COUNT(PREFIXES); i++)
        if (strncmp(path, PREFIXES[i], strlen(PREFIXES[i])) == 0) {
            path += strlen(PREFIXES[i]);
            return trn_past_archive_prefix(path + (*path == '{'));
        }
    return path;
}

bool trn_is_in_archive(const char *path)
{
    return trn_past_archive_prefix(path) != path;
}

bool trn_is_archive(const char *path)
{
    return trn_ending_among(path, strlen(path), ".zip|.gz|.tar|.tgz") > 0;
}

bool trn_source_open(trn_source_file *file, const terrain_hooks *hooks, const char *path,
                     terrain_error *error)
{
    *file = (trn_source_file){.path = path};
    if (!trn_is_in_archive(path))
        return (file->on_disk = terrain_file_open(path, hooks, &file->length, error)) != NULL;
    file->in_archive = trn_gis_open_member(path, &file->length);
    return file->in_archive ||
           IMPORT_REFUSE(error, "Cannot unpack %s. The archive is damaged, or has a password.",
                         path);
}

bool trn_source_read(const trn_source_file *file, uint64_t offset, void *bytes, size_t count,
                     terrain_error *error)
{
    const bool inside = offset <= file->length && count <= file->length - offset;
    if (inside && file->on_disk)
        return terrain_file_read(file->on_disk, offset, bytes, count, error);
    return (inside && trn_gis_read_member(file->in_archive, offset, bytes, count)) ||
           IMPORT_REFUSE(error, "%s is cut short or damaged: it lacks byte %" PRIu64 ".",
                         file->path, offset + count);
}

void trn_source_close(trn_source_file *file)
{
    terrain_file_close(file->on_disk);
    if (file->in_archive)
        trn_gis_close_member(file->in_archive);
    file->on_disk = NULL;
    file->in_archive = NULL;
}

uint8_t *trn_source_read_whole(const terrain_hooks *hooks, const char *path, uint64_t limit,
                               size_t *length, terrain_error *error)
{
    trn_source_file file;
    uint8_t *bytes = NULL;
    if (trn_source_open(&file, hooks, path, error) &&
        (file.length <= limit ||
         IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT, "%s is beyond the limit of %" PRIu64 " bytes.",
                     path, limit)))
        bytes = IMPORT_NEW(hooks, uint8_t, (size_t)file.length + 2, error);
    *length = (size_t)file.length;
    if (bytes && !trn_source_read(&file, 0, bytes, *length, error)) {
        trn_import_free(hooks, bytes);
        bytes = NULL;
    }
    trn_source_close(&file);
    return bytes;
}

static bool is_on_disk(const char *path)
{
    terrain_file_status status;
    return terrain_file_get_status(path, &status, NULL) && !status.folder && !status.stream;
}

bool trn_source_exists(const char *path)
{
    if (!trn_is_in_archive(path))
        return is_on_disk(path);
    uint64_t length = 0;
    trn_archive_member *member = trn_gis_open_member(path, &length);
    if (member)
        trn_gis_close_member(member);
    return member != NULL;
}

/* Tries the first `kept` bytes of the path with an ending, in lower and in upper case. */
static bool find_ending(const char *path, size_t kept, const char *ending,
                        char found[TERRAIN_PATH_BYTES])
{
    if (!trn_format_path(found, NULL, "%.*s%s", (int)kept, path, ending))
        return false;
    for (int upper = 0; upper < 2; upper++) {
        const char from = upper ? 'a' : 'A';
        for (char *at = found + kept; *at; at++)
            if (*at >= from && *at < from + 26)
                *at ^= 'a' ^ 'A';
        if (trn_source_exists(found))
            return true;
    }
    return false;
}

bool trn_find_sidecar(const char *path, trn_sidecar kind, char found[TERRAIN_PATH_BYTES])
{
    /* The sidecars of dem.asc.gz are those of dem.asc. */
    char unwrapped[TERRAIN_PATH_BYTES];
    if (strncmp(path, "/vsigzip/", 9) == 0)
        return trn_format_path(unwrapped, NULL, "%.*s", (int)strlen(path + 9) - 3, path + 9) &&
               trn_find_sidecar(unwrapped, kind, found);

    const char *extension = trn_source_extension(path);
    const size_t whole = strlen(path);
    const size_t stem = (size_t)(extension - path);
    if (kind == TRN_SIDECAR_AUX || kind == TRN_SIDECAR_MASK)
        return find_ending(path, whole, kind == TRN_SIDECAR_AUX ? ".aux.xml" : ".msk", found);
    if (kind != TRN_SIDECAR_WORLD)
        return find_ending(path, stem, kind == TRN_SIDECAR_PRJ ? ".prj" : ".hdr", found);
    /* For .tif: .tfw, .tifw or .wld. */
    return (whole > stem + 1 &&
            (find_ending(path, stem, (const char[]){'.', extension[1], path[whole - 1], 'w', '\0'},
                         found) ||
             find_ending(path, whole, "w", found))) ||
           find_ending(path, stem, ".wld", found);
}

bool trn_add_input(trn_importer *importer, const char *path, terrain_error *error)
{
    char file[TERRAIN_PATH_BYTES];
    if (!trn_format_path(file, error, "%s", trn_past_archive_prefix(path)))
        return false;
    for (size_t end = strlen(file); trn_is_in_archive(path) && end > 0 && !is_on_disk(file);) {
        while (--end > 0 && file[end] != '/' && file[end] != '}')
            continue;
        file[end] = '\0';
    }
    trn_path_list *inputs = &importer->inputs;
    return (inputs->count > 0 && strcmp(inputs->paths[inputs->count - 1], file) == 0) ||
           trn_path_list_add(&importer->hooks, inputs, file, error);
}
