/* A hash table from tile ids to positions in somebody's array. */
#ifndef TRN_STREAM_TILE_INDEX_H
#define TRN_STREAM_TILE_INDEX_H

#include "base/host.h"

typedef struct trn_tile_index_entry {
    uint64_t id; /* 0 if empty. */
    int32_t position;
} trn_tile_index_entry;

/* Open addressing, at most half full. Reserve before anything else. */
typedef struct trn_tile_index {
    trn_tile_index_entry *entries;
    size_t mask;
} trn_tile_index;

/* Makes room for `count` ids in all, and keeps those that are there. */
bool trn_tile_index_reserve(trn_tile_index *index, const trn_host *host, size_t count,
                            terrain_error *error);
void trn_tile_index_free(trn_tile_index *index, const trn_host *host);

void trn_tile_index_put(trn_tile_index *index, uint64_t id, int32_t position);
void trn_tile_index_remove(trn_tile_index *index, uint64_t id);

static inline size_t trn_tile_index_home(const trn_tile_index *index, uint64_t id)
{
    return (size_t)((id ^ id >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 36) & index->mask;
}

/* The entry that holds `id`, or else the empty one where it would go. */
static inline trn_tile_index_entry *trn_tile_index_probe(const trn_tile_index *index, uint64_t id)
{
    size_t at = trn_tile_index_home(index, id);
    while (index->entries[at].id != id && index->entries[at].id != 0)
        at = (at + 1) & index->mask;
    return &index->entries[at];
}

/* -1 if absent. */
static inline int32_t trn_tile_index_find(const trn_tile_index *index, uint64_t id)
{
    const trn_tile_index_entry *entry = trn_tile_index_probe(index, id);
    return entry->id == id ? entry->position : -1;
}

#endif
