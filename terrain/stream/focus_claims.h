/* The tiles that any focus point wants, as one list for the streamer. Points that want the same
 * tile equally share an entry, and an entry comes or goes in constant time, so the cost of moving a
 * point does not depend on how many there are. Its callers hold the streamer's mutex. */
#ifndef TRN_STREAM_FOCUS_CLAIMS_H
#define TRN_STREAM_FOCUS_CLAIMS_H

#include "stream/tile_demand.h"

/* Needs fall by rank, so that the list can be kept in order without sorting. */
enum {
    TRN_RANKS_A_HALVING = 4,
    TRN_CLAIM_RANKS = 40
};

/* A tile of the heights and a rank, as one number that is not 0. */
typedef uint64_t trn_claim;

static inline trn_claim trn_claim_on(trn_tile_key key, int32_t rank)
{
    return (trn_tile_id(key) & UINT64_MAX >> 8) | (uint64_t)(rank + 1) << 56;
}

static inline trn_tile_key trn_claimed_tile(trn_claim claim)
{
    return (trn_tile_key){TRN_LAYER_HEIGHTS, (int32_t)(claim >> 48 & 0xFF),
                          (int32_t)(claim & 0xFFFFFF), (int32_t)(claim >> 24 & 0xFFFFFF)};
}

typedef struct trn_shared_claim {
    trn_claim claim;
    uint32_t holders;
} trn_shared_claim;

/* Zeroed, it is empty and has no room. */
typedef struct trn_focus_claims {
    trn_want_list list;
    trn_shared_claim *entries; /* In the list's order. */
    trn_tile_index positions;
    int32_t rank_ends[TRN_CLAIM_RANKS];
    size_t capacity;
} trn_focus_claims;

bool trn_claims_reserve(trn_focus_claims *claims, const trn_host *host, size_t count,
                        terrain_error *error);
void trn_claims_free(trn_focus_claims *claims, const trn_host *host);

/* There must be room for it. */
void trn_claims_add(trn_focus_claims *claims, const trn_tile_cache *cache, trn_claim claim);
void trn_claims_remove(trn_focus_claims *claims, const trn_tile_cache *cache, trn_claim claim);
/* The greatest that any point has for the tile, or 0. */
float trn_claims_need(const trn_focus_claims *claims, trn_tile_key key);

#endif
