#include "stream/focus_claims.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"

static const float greatest_need = 48;

static int32_t rank_of(trn_claim claim)
{
    return (int32_t)(claim >> 56) - 1;
}

static float need_of(int32_t rank)
{
    return greatest_need * exp2f(-(float)rank / TRN_RANKS_A_HALVING);
}

bool trn_claims_reserve(trn_focus_claims *claims, const trn_host *host, size_t count,
                        terrain_error *error)
{
    if (count <= claims->capacity)
        return true;
    if (count > INT32_MAX / 2)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY,
                        "The focus points cover too many tiles. Use fewer, or smaller ones.");
    const size_t capacity = count + count / 2;
    if (!trn_tile_index_reserve(&claims->positions, host, capacity, error))
        return false;
    /* The entries and the list are one block. */
    trn_shared_claim *entries =
        trn_allocate(host, capacity, sizeof *entries + sizeof(trn_wanted), false, error);
    if (!entries)
        return false;
    trn_wanted *wanted = (trn_wanted *)(entries + capacity);
    if (claims->entries) {
        memcpy(entries, claims->entries, (size_t)claims->list.count * sizeof *entries);
        memcpy(wanted, claims->list.wanted, (size_t)claims->list.count * sizeof *wanted);
    }
    trn_free(host, claims->entries);
    claims->entries = entries;
    claims->list.wanted = wanted;
    claims->capacity = capacity;
    return true;
}

void trn_claims_free(trn_focus_claims *claims, const trn_host *host)
{
    trn_tile_index_free(&claims->positions, host);
    trn_free(host, claims->entries);
}

/* The streamer does not look again at the settled front of a list, unless it is told to. */
static void put(trn_focus_claims *claims, const trn_tile_cache *cache, int32_t at,
                trn_shared_claim entry, trn_wanted wanted)
{
    claims->entries[at] = entry;
    claims->list.wanted[at] = wanted;
    trn_tile_index_put(&claims->positions, entry.claim, at);
    if (at < claims->list.settled &&
        trn_tile_index_find(&cache->index, trn_tile_id(wanted.key)) < 0)
        claims->list.settled = at;
}

static void move(trn_focus_claims *claims, const trn_tile_cache *cache, int32_t from, int32_t to)
{
    if (from != to)
        put(claims, cache, to, claims->entries[from], claims->list.wanted[from]);
}

/* Each later rank makes way by moving its first entry to its end. */
void trn_claims_add(trn_focus_claims *claims, const trn_tile_cache *cache, trn_claim claim)
{
    const int32_t found = trn_tile_index_find(&claims->positions, claim);
    if (found >= 0) {
        claims->entries[found].holders++;
        return;
    }
    int32_t *ends = claims->rank_ends;
    const int32_t own = rank_of(claim);
    claims->list.count++;
    for (int32_t rank = TRN_CLAIM_RANKS - 1; rank > own; rank--)
        move(claims, cache, ends[rank - 1], ends[rank]++);
    put(claims, cache, ends[own]++, (trn_shared_claim){claim, 1},
        (trn_wanted){trn_claimed_tile(claim), need_of(own)});
}

/* From its own rank on, each closes the gap with its last entry. */
void trn_claims_remove(trn_focus_claims *claims, const trn_tile_cache *cache, trn_claim claim)
{
    int32_t gap = trn_tile_index_find(&claims->positions, claim);
    if (--claims->entries[gap].holders > 0)
        return;
    trn_tile_index_remove(&claims->positions, claim);
    for (int32_t rank = rank_of(claim); rank < TRN_CLAIM_RANKS; rank++) {
        const int32_t last = --claims->rank_ends[rank];
        move(claims, cache, last, gap);
        gap = last;
    }
    claims->list.count--;
    claims->list.settled = trn_least(claims->list.settled, claims->list.count);
}

float trn_claims_need(const trn_focus_claims *claims, trn_tile_key key)
{
    for (int32_t rank = 0; rank < TRN_CLAIM_RANKS && claims->list.count > 0; rank++)
        if (trn_tile_index_find(&claims->positions, trn_claim_on(key, rank)) >= 0)
            return need_of(rank);
    return 0;
}
