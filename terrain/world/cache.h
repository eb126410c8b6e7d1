/* The fixed pool of tiles: which are resident, which to give up, and which could not be read.
 * It takes no locks; state.h says which its callers hold. */
#ifndef TRN_WORLD_CACHE_H
#define TRN_WORLD_CACHE_H

#include <stdatomic.h>

#include "tiles/store.h"
#include "world/index.h"

enum {
    TRN_GUESSES_A_SIDE = 64
};

typedef enum trn_slot_state {
    TRN_SLOT_FREE,
    TRN_SLOT_READY,
    TRN_SLOT_LEAVING, /* Chosen for eviction. Queries may still be reading it. */
    TRN_SLOT_LOADING
} trn_slot_state;

typedef struct trn_slot {
    uint64_t id;
    _Atomic uint32_t used; /* The cache's clock at the last use. */
    bool has_holes;
    uint8_t state; /* A trn_slot_state. */
    int32_t pins;
    uint32_t round; /* `need` counts only if this is the cache's round. */
    float need;
    int32_t next_free;
} trn_slot;

typedef struct trn_failure {
    uint64_t id;
    uint64_t serial; /* The count of all failed reads, just after this tile's latest. */
} trn_failure;

typedef struct trn_cache {
    trn_index index; /* Of the ready and leaving slots. */
    trn_slot *slots;
    trn_tile *tiles;
    uint32_t clock; /* Ticks when a tile arrives. */
    _Atomic int32_t guesses[TRN_GUESSES_A_SIDE * TRN_GUESSES_A_SIDE];

    int32_t capacity;
    int32_t touched; /* Slots past these have never been used, and cost no resident memory. */
    int32_t first_free, hand;
    int32_t resident, pinned;
    uint32_t round;
    uint64_t loaded;

    trn_index failure_index;
    trn_failure *failures; /* A ring, longer than any list of wanted tiles. */
    int32_t failure_capacity, failure_count, next_failure;
    uint64_t failed_reads;
} trn_cache;

bool trn_cache_init(trn_cache *cache, const trn_host *host, const trn_map *map, int32_t megabytes,
                    terrain_error *error);
void trn_cache_free(trn_cache *cache, const trn_host *host);

static inline void trn_cache_touch(const trn_cache *cache, int32_t slot)
{
    /* Only a change is written, or threads would fight over the line. */
    _Atomic uint32_t *used = &cache->slots[slot].used;
    if (atomic_load_explicit(used, memory_order_relaxed) != cache->clock)
        atomic_store_explicit(used, cache->clock, memory_order_relaxed);
}

/* Where a height tile of level 0 probably is: always a slot, but maybe another tile's. It may be
 * read with no lock. */
static inline _Atomic int32_t *trn_cache_guess(trn_cache *cache, uint32_t x, uint32_t z)
{
    return &cache->guesses[z % TRN_GUESSES_A_SIDE * TRN_GUESSES_A_SIDE + x % TRN_GUESSES_A_SIDE];
}

void trn_cache_pin(trn_cache *cache, int32_t slot);
void trn_cache_unpin(trn_cache *cache, int32_t slot);

/* These two give a slot to load into, or -1. The second marks its victim as leaving: the unpinned
 * tile of least need, then the oldest, if `need` is clearly greater than its own. */
int32_t trn_cache_take_free(trn_cache *cache);
int32_t trn_cache_take_victim(trn_cache *cache, float need);
/* Needs are stated afresh before each choice of a victim. */
void trn_cache_forget_needs(trn_cache *cache);
void trn_cache_state_need(trn_cache *cache, uint64_t id, float need);

void trn_cache_evict(trn_cache *cache, int32_t slot);
void trn_cache_publish(trn_cache *cache, int32_t slot, trn_tile_key key);
/* Frees the slot, and remembers that the tile could not be read. */
void trn_cache_fail(trn_cache *cache, int32_t slot, uint64_t id);
/* The serial of the tile's latest failure, or 0. */
uint64_t trn_cache_failure(const trn_cache *cache, uint64_t id);

/* Call it when a height tile's samples have changed. */
void trn_cache_note_holes(trn_cache *cache, int32_t slot);

#endif
