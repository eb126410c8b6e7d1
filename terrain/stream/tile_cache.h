/* The fixed pool of tiles: which are resident, which to give up, and which could not be read.
 * It takes no locks; streamer.h says which its callers hold. */
#ifndef TRN_STREAM_TILE_CACHE_H
#define TRN_STREAM_TILE_CACHE_H

#include <stdatomic.h>

#include "stream/failed_reads.h"
#include "tiles/store.h"

enum {
    TRN_GUESSES_A_SIDE = 64
};

typedef enum trn_cache_slot_state {
    TRN_SLOT_FREE,
    TRN_SLOT_READY,
    TRN_SLOT_LEAVING, /* Chosen for eviction. Queries may still be reading it. */
    TRN_SLOT_LOADING
} trn_cache_slot_state;

typedef struct trn_cache_slot {
    uint64_t id;
    _Atomic uint32_t used; /* The cache's clock at the last use. */
    bool has_holes;
    uint8_t state; /* A trn_cache_slot_state. */
    int32_t pins;
    uint32_t round; /* `need` counts only if this is the cache's round. */
    float need;
    int32_t next_free;
} trn_cache_slot;

typedef struct trn_tile_cache {
    trn_tile_index index; /* Of the ready and leaving slots. */
    trn_cache_slot *slots;
    trn_tile *tiles;
    uint32_t clock; /* Ticks when a tile arrives. */
    _Atomic int32_t guesses[TRN_GUESSES_A_SIDE * TRN_GUESSES_A_SIDE];

    int32_t capacity;
    int32_t touched; /* Slots past these have never been used, and cost no resident memory. */
    int32_t first_free, hand;
    int32_t resident, pinned;
    uint32_t round;
    uint64_t loaded;

    trn_tile_index loading; /* The tiles that are on their way. tile_loads.c keeps both. */
    int32_t loading_count;
    trn_failed_reads failures;
} trn_tile_cache;

bool trn_cache_init(trn_tile_cache *cache, const trn_host *host, const trn_map *map,
                    int32_t megabytes, terrain_error *error);
void trn_cache_free(trn_tile_cache *cache, const trn_host *host);

static inline void trn_cache_touch(const trn_tile_cache *cache, int32_t slot)
{
    /* Only a change is written, or threads would fight over the line. */
    _Atomic uint32_t *used = &cache->slots[slot].used;
    if (atomic_load_explicit(used, memory_order_relaxed) != cache->clock)
        atomic_store_explicit(used, cache->clock, memory_order_relaxed);
}

/* How many tiles have arrived since the slot was last used. */
static inline uint32_t trn_cache_age(const trn_tile_cache *cache, int32_t slot)
{
    return cache->clock - atomic_load_explicit(&cache->slots[slot].used, memory_order_relaxed);
}

/* Where a height tile of level 0 probably is: always a slot, but maybe another tile's. It may be
 * read with no lock. */
static inline _Atomic int32_t *trn_cache_guess(trn_tile_cache *cache, uint32_t x, uint32_t z)
{
    return &cache->guesses[z % TRN_GUESSES_A_SIDE * TRN_GUESSES_A_SIDE + x % TRN_GUESSES_A_SIDE];
}

void trn_cache_pin(trn_tile_cache *cache, int32_t slot);
void trn_cache_unpin(trn_tile_cache *cache, int32_t slot);

/* These two give a slot to load into, or -1. The second marks its victim as leaving: the unpinned
 * tile of least need, then the oldest, if `need` is clearly greater than its own. */
int32_t trn_cache_take_free(trn_tile_cache *cache);
int32_t trn_cache_take_victim(trn_tile_cache *cache, float need);
/* Needs are stated afresh before each choice of a victim. */
void trn_cache_forget_needs(trn_tile_cache *cache);
void trn_cache_state_need(trn_tile_cache *cache, uint64_t id, float need);

void trn_cache_evict(trn_tile_cache *cache, int32_t slot);
void trn_cache_publish(trn_tile_cache *cache, int32_t slot, trn_tile_key key);
/* For a slot whose read has failed. */
void trn_cache_give_back(trn_tile_cache *cache, int32_t slot);

bool trn_cache_is_loading(const trn_tile_cache *cache, uint64_t id);
/* Whether the tile's latest read failed, with a serial greater than this. */
bool trn_cache_failed_since(const trn_tile_cache *cache, uint64_t id, uint64_t serial);

/* Call it when a height tile's samples have changed. */
void trn_cache_note_holes(trn_tile_cache *cache, int32_t slot);

#endif
