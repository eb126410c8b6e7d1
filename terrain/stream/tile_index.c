#include "stream/tile_index.h"

bool trn_tile_index_reserve(trn_tile_index *index, const trn_host *host, size_t count,
                            terrain_error *error)
{
    const size_t old_size = index->entries ? index->mask + 1 : 0;
    size_t size = 16;
    while (size < 2 * count)
        size *= 2;
    if (size <= old_size)
        return true;
    trn_tile_index grown = {TRN_NEW(host, trn_tile_index_entry, size, error), size - 1};
    if (!grown.entries)
        return false;
    for (size_t at = 0; at < old_size; at++)
        if (index->entries[at].id != 0)
            trn_tile_index_put(&grown, index->entries[at].id, index->entries[at].position);
    trn_tile_index_free(index, host);
    *index = grown;
    return true;
}

void trn_tile_index_free(trn_tile_index *index, const trn_host *host)
{
    trn_free(host, index->entries);
    *index = (trn_tile_index){0};
}

void trn_tile_index_put(trn_tile_index *index, uint64_t id, int32_t position)
{
    *trn_tile_index_probe(index, id) = (trn_tile_index_entry){id, position};
}

/* Later entries of the run move back into the gap, so that the table needs no tombstones. */
void trn_tile_index_remove(trn_tile_index *index, uint64_t id)
{
    trn_tile_index_entry *entries = index->entries;
    const size_t mask = index->mask;
    size_t gap = (size_t)(trn_tile_index_probe(index, id) - entries);
    if (entries[gap].id == 0)
        return;
    for (size_t at = (gap + 1) & mask; entries[at].id != 0; at = (at + 1) & mask) {
        const size_t home = trn_tile_index_home(index, entries[at].id);
        if (((at - home) & mask) >= ((at - gap) & mask)) {
            entries[gap] = entries[at];
            gap = at;
        }
    }
    entries[gap].id = 0;
}
