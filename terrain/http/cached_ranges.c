#include "http/cached_ranges.h"

#include <stdlib.h>

#include "http/http_support.h"

enum {
    MOST_OPENING_BYTES = 4 << 20
};

static trn_cache_entry entry_of(const trn_cached_ranges *kept, const trn_cached_range *range)
{
    return (trn_cache_entry){kept->owner, range->offset, range->count};
}

static bool make_room(trn_cached_ranges *kept)
{
    trn_cached_range *ranges = trn_http_make_room(kept->cache->hooks, kept->ranges, kept->count,
                                                  &kept->capacity, sizeof *ranges);
    if (ranges)
        kept->ranges = ranges;
    return ranges != NULL;
}

static void add_if_ours(void *user, trn_cache_entry entry)
{
    trn_cached_ranges *kept = user;
    if (entry.owner == kept->owner && make_room(kept))
        kept->ranges[kept->count++] =
            (trn_cached_range){.offset = entry.offset, .count = (uint32_t)entry.count};
}

static int by_offset(const void *first, const void *second)
{
    const trn_cached_range *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void trn_cached_ranges_open(trn_cached_ranges *kept, trn_disk_cache *cache, uint64_t owner,
                            trn_cache_entry record)
{
    *kept = (trn_cached_ranges){.cache = cache, .owner = owner, .record = record};
    trn_disk_cache_list(cache, add_if_ours, kept);
    if (kept->count > 1)
        qsort(kept->ranges, kept->count, sizeof *kept->ranges, by_offset);
}

/* A world reads its header, index and coarse tiles once, at the start. In a long visit they would
 * be the first to leave the cache, and without them none of the rest opens offline. */
static void touch_ranges_for_opening(trn_cached_ranges *kept)
{
    for (size_t i = 0; i < kept->count; i++)
        if (kept->ranges[i].for_opening)
            trn_disk_cache_touch(kept->cache, entry_of(kept, &kept->ranges[i]));
    trn_disk_cache_touch(kept->cache, kept->record);
    kept->times_measured = kept->cache->times_measured;
}

static void note_use(trn_cached_ranges *kept, trn_cached_range *range)
{
    if (range->for_opening || kept->opening_bytes >= MOST_OPENING_BYTES ||
        kept->opening_bytes >= kept->cache->limit / 8)
        return;
    range->for_opening = true;
    kept->opening_bytes += range->count;
}

void trn_cached_ranges_close(trn_cached_ranges *kept)
{
    if (!kept->cache)
        return;
    touch_ranges_for_opening(kept);
    trn_http_free(kept->cache->hooks, kept->ranges);
    *kept = (trn_cached_ranges){.cache = NULL};
}

static size_t count_starting_by(const trn_cached_ranges *kept, uint64_t position)
{
    size_t low = 0;
    for (size_t high = kept->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (kept->ranges[middle].offset <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static trn_cached_range *find_range(const trn_cached_ranges *kept, uint64_t position)
{
    for (size_t i = count_starting_by(kept, position);
         i > 0 && position - kept->ranges[i - 1].offset < TRN_CACHE_ENTRY_BYTES; i--)
        if (position - kept->ranges[i - 1].offset < kept->ranges[i - 1].count)
            return &kept->ranges[i - 1];
    return NULL;
}

void trn_take_bytes(trn_wanted_bytes *wanted, uint64_t offset, const uint8_t *bytes, size_t count)
{
    const uint64_t wanted_end = wanted->offset + wanted->count;
    const uint64_t first = offset > wanted->offset ? offset : wanted->offset;
    const uint64_t end = offset + count < wanted_end ? offset + count : wanted_end;
    if (first >= end || (first > wanted->offset && end < wanted_end))
        return;
    const size_t taken = (size_t)(end - first);
    memcpy(wanted->bytes + (first - wanted->offset), bytes + (first - offset), taken);
    if (first == wanted->offset) {
        wanted->offset += taken;
        wanted->bytes += taken;
    }
    wanted->count -= taken;
}

void trn_cached_ranges_take(trn_cached_ranges *kept, trn_wanted_bytes *wanted)
{
    while (wanted->count > 0) {
        trn_cached_range *range = find_range(kept, wanted->offset);
        if (!range)
            range = find_range(kept, wanted->offset + wanted->count - 1);
        if (!range)
            return;
        const uint8_t *bytes = trn_disk_cache_load(kept->cache, entry_of(kept, range));
        if (bytes) {
            trn_take_bytes(wanted, range->offset, bytes, range->count);
            note_use(kept, range);
        } else {
            kept->count--;
            memmove(range, range + 1, (size_t)(kept->ranges + kept->count - range) * sizeof *range);
        }
    }
}

static void add_range(trn_cached_ranges *kept, trn_cached_range range, const uint8_t *bytes)
{
    if (!make_room(kept) || !trn_disk_cache_store(kept->cache, entry_of(kept, &range), bytes))
        return;
    size_t place = count_starting_by(kept, range.offset);
    trn_cached_range *before = place > 0 ? &kept->ranges[place - 1] : NULL;
    if (before && before->offset == range.offset && before->count == range.count) {
        place--;
    } else {
        memmove(kept->ranges + place + 1, kept->ranges + place,
                (kept->count++ - place) * sizeof range);
        kept->ranges[place] = range;
    }
    note_use(kept, &kept->ranges[place]);
    if (kept->times_measured != kept->cache->times_measured)
        touch_ranges_for_opening(kept);
}

void trn_cached_ranges_add(trn_cached_ranges *kept, uint64_t offset, const uint8_t *bytes,
                           size_t count)
{
    for (size_t done = 0; kept->cache && done < count; done += TRN_CACHE_ENTRY_BYTES) {
        const size_t part =
            count - done < TRN_CACHE_ENTRY_BYTES ? count - done : TRN_CACHE_ENTRY_BYTES;
        add_range(kept, (trn_cached_range){.offset = offset + done, .count = (uint32_t)part},
                  bytes + done);
    }
}
