/* A folder of small files that never change, each with a checksum, and of bounded size in all.
 *
 * An entry's name says what it holds, so two processes that write one name write the same bytes,
 * and any entry may vanish at any time. An entry that a crash has cut short fails its checksum like
 * any other damage. Processes can therefore share the folder with no locks. */
#ifndef TRN_HTTP_DISK_CACHE_H
#define TRN_HTTP_DISK_CACHE_H

#include <terrain/file.h>

enum {
    TRN_CACHE_ENTRY_BYTES = 65536 - 8, /* The most. With the checksum it fills whole disk blocks. */
    TRN_CACHE_LEAST_BYTES = 1 << 20
};

typedef struct trn_cache_entry {
    uint64_t owner, offset, count;
} trn_cache_entry;

typedef struct trn_disk_cache {
    const terrain_hooks *hooks;
    char folder[TERRAIN_PATH_BYTES]; /* Empty if there is no cache. */
    uint64_t limit;
    uint64_t room; /* What may be written before the folder is measured again. */
    uint32_t times_measured;
    bool warned;
    uint8_t bytes[TRN_CACHE_ENTRY_BYTES + 8];
} trn_disk_cache;

/* `cache` is zeroed. A folder that cannot be made is logged, and leaves it without one. */
void trn_disk_cache_open(trn_disk_cache *cache, const terrain_hooks *hooks, const char *folder,
                         uint64_t limit);

/* Entries that were used longest ago make room for it. */
bool trn_disk_cache_store(trn_disk_cache *cache, trn_cache_entry entry, const void *bytes);
/* The bytes last until the next call. NULL if the entry is missing, or was damaged and is now. */
const uint8_t *trn_disk_cache_load(trn_disk_cache *cache, trn_cache_entry entry);
/* Counts as a use. */
void trn_disk_cache_touch(const trn_disk_cache *cache, trn_cache_entry entry);
void trn_disk_cache_remove(const trn_disk_cache *cache, trn_cache_entry entry);
void trn_disk_cache_list(const trn_disk_cache *cache, void (*visit)(void *user, trn_cache_entry),
                         void *user);

#endif
