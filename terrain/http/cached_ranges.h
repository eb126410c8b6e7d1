/* The bytes that the disk cache holds of one version of one file. They are kept as they came, and
 * can be read in any other grouping. */
#ifndef TRN_HTTP_CACHED_RANGES_H
#define TRN_HTTP_CACHED_RANGES_H

#include "http/disk_cache.h"

typedef struct trn_cached_range {
    uint64_t offset;
    uint32_t count;
    bool for_opening; /* It was among the first that were used. */
} trn_cached_range;

/* Zeroed, it holds nothing and keeps nothing. */
typedef struct trn_cached_ranges {
    trn_disk_cache *cache;
    uint64_t owner;
    trn_cache_entry record;   /* The entry that leads from the URL to these ranges. */
    trn_cached_range *ranges; /* In order of offset. They may overlap. */
    size_t count, capacity;
    uint64_t opening_bytes;
    uint32_t times_measured; /* The cache's count, when the ranges for opening were last touched. */
} trn_cached_ranges;

/* Part of a file, and where its bytes are to go. */
typedef struct trn_wanted_bytes {
    uint64_t offset;
    size_t count;
    uint8_t *bytes;
} trn_wanted_bytes;

void trn_cached_ranges_open(trn_cached_ranges *kept, trn_disk_cache *cache, uint64_t owner,
                            trn_cache_entry record);
void trn_cached_ranges_close(trn_cached_ranges *kept);

/* Fills in what it can at both ends, and leaves `wanted` as what is still missing between them. */
void trn_cached_ranges_take(trn_cached_ranges *kept, trn_wanted_bytes *wanted);
void trn_cached_ranges_add(trn_cached_ranges *kept, uint64_t offset, const uint8_t *bytes,
                           size_t count);

/* The same as trn_cached_ranges_take, from `count` bytes in memory that lie at `offset`. */
void trn_take_bytes(trn_wanted_bytes *wanted, uint64_t offset, const uint8_t *bytes, size_t count);

#endif
