#include "import/import_cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "import/formats/zlib_check.h"
#include "import/source_text.h"

enum {
    HASH_DIGITS = 16,
    NAME_LENGTH = 2 * HASH_DIGITS + 1,
    HEADING_BYTES = 64,
    ABANDONED_SECONDS = 3600
};

static const uint64_t USUAL_CACHE_BYTES = UINT64_C(4) << 30;
/* FNV-1a (Fowler, Noll and Vo). */
static const uint64_t HASH_START = UINT64_C(0xcbf29ce484222325);

static void hash_bytes(uint64_t *hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
}

static void hash_text(uint64_t *hash, const char *text)
{
    hash_bytes(hash, text, strlen(text) + 1);
}

static void hash_path(uint64_t *hash, const char *path)
{
    char resolved[TERRAIN_PATH_BYTES];
    hash_text(hash, terrain_file_resolve(path, resolved, NULL) ? resolved : path);
}

/* Copying programs keep a file's time of modification, but cannot keep `changed`. The name counts
 * as it was given too, since a link's name may say where its tile lies. */
static void hash_input(uint64_t *hash, const char *path)
{
    terrain_file_status status = {.folder = false};
    terrain_file_get_status(path, &status, NULL);
    const uint64_t facts[] = {status.length, status.modified, status.changed, status.identity[1]};
    if (status.folder)
        return;
    hash_path(hash, path);
    hash_text(hash, trn_source_name(path));
    hash_bytes(hash, facts, sizeof facts);
}

bool trn_import_cache_locate(const trn_importer *importer, trn_import_cache_entry *entry,
                             terrain_error *error)
{
    uint64_t name = HASH_START;
    for (size_t i = 0; i < importer->desc.path_count; i++)
        hash_path(&name, importer->desc.paths[i]);
    uint64_t stamp = HASH_START;
    hash_text(&stamp, terrain_version());
    hash_bytes(&stamp, &importer->options, sizeof importer->options);
    for (size_t i = 0; i < importer->inputs.count; i++)
        hash_input(&stamp, importer->inputs.paths[i]);

    const char *folder = importer->desc.cache_folder;
    (void)snprintf(entry->name, sizeof entry->name, "%016" PRIx64 "-%016" PRIx64, name, stamp);
    return trn_format_path(entry->path, error, "%s/%s.terrain", folder, entry->name) &&
           trn_format_path(entry->notes_path, error, "%s/%s.txt", folder, entry->name);
}

/* The first line of the notes, which changes with any byte of the baked file. */
static bool make_heading(const trn_importer *importer, const trn_import_cache_entry *entry,
                         char heading[HEADING_BYTES], terrain_error *error)
{
    trn_source_file file;
    uint32_t crc = 0;
    const bool read = trn_source_open(&file, &importer->hooks, entry->path, error) &&
                      trn_check_bytes(NULL, &file, 0, file.length, NULL, &crc, error);
    (void)snprintf(heading, HEADING_BYTES, "%" PRIu64 " bytes with CRC-32 %08" PRIx32 "\n",
                   file.length, crc);
    trn_source_close(&file);
    return read;
}

static bool write_notes(const trn_importer *importer, const trn_import_cache_entry *entry,
                        const char *heading, const char *assumptions, terrain_error *error)
{
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = entry->notes_path,
                                      .kind = TERRAIN_FILE_TEXT,
                                      .hooks = &importer->hooks};
    terrain_output *output = terrain_output_open(&desc, error);
    const bool written = output && terrain_output_write(output, heading, strlen(heading), error) &&
                         terrain_output_write(output, assumptions, strlen(assumptions), error) &&
                         terrain_output_commit(output, error);
    terrain_output_close(output);
    return written;
}

char *trn_import_cache_recall(trn_importer *importer, const trn_import_cache_entry *entry)
{
    char heading[HEADING_BYTES];
    size_t length = 0;
    char *notes =
        (char *)trn_source_read_whole(&importer->hooks, entry->notes_path,
                                      HEADING_BYTES + sizeof importer->journal, &length, NULL);
    if (notes && make_heading(importer, entry, heading, NULL) &&
        strncmp(notes, heading, strlen(heading)) == 0) {
        memmove(notes, notes + strlen(heading), length + 1 - strlen(heading));
        write_notes(importer, entry, heading, notes,
                    NULL); /* Their time is that of the last use. */
        return notes;
    }
    /* A damaged file may look like one of another kind, which the bake would not replace. */
    if (notes) {
        terrain_file_remove(entry->notes_path, NULL);
        terrain_file_remove(entry->path, NULL);
    }
    trn_import_free(&importer->hooks, notes);
    return NULL;
}

typedef struct kept_map {
    char name[NAME_LENGTH + 1];
    uint64_t bytes, last_use;
} kept_map;

typedef struct cache_sweep {
    const trn_importer *importer;
    const trn_import_cache_entry *newest;
    kept_map *maps;
    size_t count;
} cache_sweep;

static void remove_entry(const char *folder, const char *name)
{
    char path[TERRAIN_PATH_BYTES];
    for (int notes = 1; notes >= 0; notes--)
        if (trn_format_path(path, NULL, "%s/%.*s%s", folder, NAME_LENGTH, name,
                            notes ? ".txt" : ".terrain"))
            terrain_file_remove(path, NULL);
}

/* Touches only files with the cache's own names, as the folder may hold others. */
static bool visit_entry(void *user, const char *name)
{
    static const char DIGITS[] = "0123456789abcdef";
    cache_sweep *sweep = user;
    const char *folder = sweep->importer->desc.cache_folder;
    char path[TERRAIN_PATH_BYTES];
    terrain_file_status status;
    if (strspn(name, DIGITS) != HASH_DIGITS || name[HASH_DIGITS] != '-' ||
        strspn(name + HASH_DIGITS + 1, DIGITS) != HASH_DIGITS ||
        !trn_format_path(path, NULL, "%s/%s", folder, name) ||
        !terrain_file_get_status(path, &status, NULL))
        return true;
    /* A recent draft may be another process's, still in use. */
    if (trn_is_among(trn_source_extension(name), ".part") &&
        status.modified / 1000000000 + ABANDONED_SECONDS < (uint64_t)time(NULL))
        terrain_file_remove(path, NULL);
    if (strcmp(name + NAME_LENGTH, ".terrain") != 0)
        return true;
    const bool newest = strncmp(name, sweep->newest->name, NAME_LENGTH) == 0;
    if (!newest && strncmp(name, sweep->newest->name, HASH_DIGITS) == 0) {
        remove_entry(folder, name);
        return true;
    }
    kept_map *maps =
        trn_import_grow(&sweep->importer->hooks, sweep->maps, sweep->count, sizeof *maps, NULL);
    if (!maps)
        return false;
    sweep->maps = maps;
    kept_map *map = &maps[sweep->count++];
    memcpy(map->name, name, NAME_LENGTH);
    map->bytes = status.length;
    if (trn_format_path(path, NULL, "%s/%s.txt", folder, map->name))
        terrain_file_get_status(path, &status, NULL);
    map->last_use = newest ? UINT64_MAX : status.modified;
    return true;
}

static int newest_first(const void *first, const void *second)
{
    const kept_map *a = first;
    const kept_map *b = second;
    return (a->last_use < b->last_use) - (a->last_use > b->last_use);
}

bool trn_import_cache_record(trn_importer *importer, const trn_import_cache_entry *entry,
                             const char *assumptions, terrain_error *error)
{
    const terrain_import_desc *desc = &importer->desc;
    cache_sweep sweep = {.importer = importer, .newest = entry};
    terrain_folder_list(desc->cache_folder, visit_entry, &sweep, NULL);
    if (sweep.count > 1)
        qsort(sweep.maps, sweep.count, sizeof *sweep.maps, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < sweep.count; i++) {
        total += sweep.maps[i].bytes;
        if (i > 0 && total > (desc->cache_bytes > 0 ? desc->cache_bytes : USUAL_CACHE_BYTES))
            remove_entry(desc->cache_folder, sweep.maps[i].name);
    }
    trn_import_free(&importer->hooks, sweep.maps);

    char heading[HEADING_BYTES];
    return make_heading(importer, entry, heading, error) &&
           write_notes(importer, entry, heading, assumptions, error);
}
