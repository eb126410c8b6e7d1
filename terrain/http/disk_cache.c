#include "http/disk_cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "http/http_support.h"
#include "http/http_system.h"

enum {
    DISK_BLOCK_BYTES = 4096,
    CHECKSUM_BYTES = 8,
    NAME_BYTES = 64,
    PATH_BYTES = TERRAIN_PATH_BYTES + NAME_BYTES,
    /* Other processes write too, so the folder is measured this often while one could fill it. */
    MEASURINGS = 16
};

static void name_entry(trn_cache_entry entry, char name[NAME_BYTES])
{
    (void)snprintf(name, NAME_BYTES, "%016" PRIx64 "-%" PRIx64 "-%" PRIx64 ".range", entry.owner,
                   entry.offset, entry.count);
}

static void locate(const trn_disk_cache *cache, trn_cache_entry entry, char path[PATH_BYTES])
{
    char name[NAME_BYTES];
    name_entry(entry, name);
    (void)snprintf(path, PATH_BYTES, "%s/%s", cache->folder, name);
}

/* False for a name that is not exactly an entry's, as the folder may hold other files. */
static bool read_name(const char *name, trn_cache_entry *entry)
{
    uint64_t *const fields[] = {&entry->owner, &entry->offset, &entry->count};
    const char *at = name;
    for (size_t i = 0; i < HTTP_COUNT(fields); i++) {
        char *end = NULL;
        *fields[i] = strtoull(at, &end, 16);
        at = *end ? end + 1 : end;
    }
    char expected[NAME_BYTES];
    name_entry(*entry, expected);
    return strcmp(name, expected) == 0 && entry->count > 0 && entry->count <= TRN_CACHE_ENTRY_BYTES;
}

typedef struct entry_visitor {
    void (*visit)(void *user, trn_cache_entry);
    void *user;
} entry_visitor;

static bool visit_name(void *user, const char *name)
{
    const entry_visitor *visitor = user;
    trn_cache_entry entry;
    if (read_name(name, &entry))
        visitor->visit(visitor->user, entry);
    return true;
}

void trn_disk_cache_list(const trn_disk_cache *cache, void (*visit)(void *user, trn_cache_entry),
                         void *user)
{
    entry_visitor visitor = {visit, user};
    terrain_folder_list(cache->folder, visit_name, &visitor, NULL);
}

void trn_disk_cache_touch(const trn_disk_cache *cache, trn_cache_entry entry)
{
    char path[PATH_BYTES];
    locate(cache, entry, path);
    trn_http_touch_file(path);
}

void trn_disk_cache_remove(const trn_disk_cache *cache, trn_cache_entry entry)
{
    char path[PATH_BYTES];
    locate(cache, entry, path);
    terrain_file_remove(path, NULL);
}

static uint64_t bytes_on_disk(trn_cache_entry entry)
{
    return (entry.count + CHECKSUM_BYTES + DISK_BLOCK_BYTES - 1) / DISK_BLOCK_BYTES *
           DISK_BLOCK_BYTES;
}

static void add_size(void *total, trn_cache_entry entry)
{
    *(uint64_t *)total += bytes_on_disk(entry);
}

typedef struct dated_entry {
    trn_cache_entry entry;
    uint64_t last_use;
} dated_entry;

typedef struct dated_entries {
    const trn_disk_cache *cache;
    dated_entry *items;
    size_t count, capacity;
} dated_entries;

static void add_dated(void *user, trn_cache_entry entry)
{
    dated_entries *list = user;
    char path[PATH_BYTES];
    locate(list->cache, entry, path);
    terrain_file_status status = {.modified = 0};
    terrain_file_get_status(path, &status, NULL);
    dated_entry *items = trn_http_make_room(list->cache->hooks, list->items, list->count,
                                            &list->capacity, sizeof *items);
    if (!items)
        return;
    list->items = items;
    items[list->count++] = (dated_entry){entry, status.modified};
}

static int oldest_first(const void *first, const void *second)
{
    const dated_entry *a = first, *b = second;
    return (a->last_use > b->last_use) - (a->last_use < b->last_use);
}

static void remove_oldest(const trn_disk_cache *cache, uint64_t bytes)
{
    dated_entries list = {.cache = cache};
    trn_disk_cache_list(cache, add_dated, &list);
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, oldest_first);
    uint64_t removed = 0;
    for (size_t i = 0; i < list.count && removed < bytes; i++) {
        trn_disk_cache_remove(cache, list.items[i].entry);
        removed += bytes_on_disk(list.items[i].entry);
    }
    trn_http_free(cache->hooks, list.items);
}

/* The names give the sizes, so only a full folder costs a look at each file. */
static void measure(trn_disk_cache *cache)
{
    const uint64_t step = cache->limit / MEASURINGS;
    uint64_t total = 0;
    trn_disk_cache_list(cache, add_size, &total);
    if (total > cache->limit - step)
        remove_oldest(cache, total - (cache->limit - 2 * step));
    cache->room = step;
    cache->times_measured++;
}

void trn_disk_cache_open(trn_disk_cache *cache, const terrain_hooks *hooks, const char *folder,
                         uint64_t limit)
{
    terrain_error error;
    cache->hooks = hooks;
    cache->limit = limit;
    if (terrain_folder_create(folder, &error) &&
        terrain_file_resolve(folder, cache->folder, &error))
        return;
    cache->folder[0] = '\0';
    trn_http_warn(hooks, "Downloads will not be kept for the next visit. %s", error.message);
}

/* It covers the name too, so that an entry is of no use under another. */
static uint64_t checksum(trn_cache_entry entry, const uint8_t *bytes)
{
    return trn_http_hash(trn_http_hash(0, &entry, sizeof entry), bytes, (size_t)entry.count);
}

bool trn_disk_cache_store(trn_disk_cache *cache, trn_cache_entry entry, const void *bytes)
{
    if (cache->room < bytes_on_disk(entry))
        measure(cache);
    cache->room -= bytes_on_disk(entry);

    const size_t count = (size_t)entry.count;
    const uint64_t sum = checksum(entry, bytes);
    memcpy(cache->bytes, bytes, count);
    memcpy(cache->bytes + count, &sum, CHECKSUM_BYTES);
    char path[PATH_BYTES];
    locate(cache, entry, path);
    /* The user may have emptied the cache by removing its folder. */
    for (int attempt = 0; attempt < 2; attempt++) {
        if (trn_http_create_file(path, cache->bytes, count + CHECKSUM_BYTES))
            return true;
        terrain_file_remove(path, NULL);
        terrain_folder_create(cache->folder, NULL);
    }
    if (!cache->warned)
        trn_http_warn(cache->hooks,
                      "Cannot write to %s, so downloads are not being kept for the next visit. The "
                      "disk may be full, or the folder write-protected.",
                      cache->folder);
    cache->warned = true;
    return false;
}

const uint8_t *trn_disk_cache_load(trn_disk_cache *cache, trn_cache_entry entry)
{
    char path[PATH_BYTES];
    locate(cache, entry, path);
    const size_t count = (size_t)entry.count;
    terrain_file *file = terrain_file_open(path, cache->hooks, NULL, NULL);
    if (!file)
        return NULL;
    const bool read = terrain_file_read(file, 0, cache->bytes, count + CHECKSUM_BYTES, NULL);
    terrain_file_close(file);
    const uint64_t sum = checksum(entry, cache->bytes);
    if (!read || memcmp(cache->bytes + count, &sum, CHECKSUM_BYTES) != 0) {
        terrain_file_remove(path, NULL);
        return NULL;
    }
    trn_http_touch_file(path);
    return cache->bytes;
}
