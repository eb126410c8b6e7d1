/* Who wants which tiles: views, focus points and queries each keep a list, and the next load is
 * the most needed tile on any of them. */
#ifndef TRN_STREAM_TILE_DEMAND_H
#define TRN_STREAM_TILE_DEMAND_H

#include "stream/tile_cache.h"
#include "stream/wanted_tile.h"

enum {
    TRN_MAX_REQUESTS = 256,
    TRN_CANDIDATES_A_KIND = 256
};

#define TRN_GREATEST_NEED 1e30F

typedef struct trn_want_list {
    struct trn_want_list *next;
    trn_wanted *wanted; /* In order of falling need. */
    int32_t count;
    int32_t settled; /* So many at the front are known to need no load. */
} trn_want_list;

typedef struct trn_tile_demand {
    trn_want_list requests; /* What queries have missed, newest first. The other lists follow it. */
    trn_wanted requested[TRN_MAX_REQUESTS];
    float refused_need;   /* The greatest need for which the cache has no room, or 0. */
    double crowded_until; /* Queries have lately been evicting the tiles of other queries. */
} trn_tile_demand;

void trn_demand_init(trn_tile_demand *demand);
void trn_demand_add_list(trn_tile_demand *demand, trn_want_list *list);
void trn_demand_remove_list(trn_tile_demand *demand, const trn_want_list *list);
/* `list` must have room. */
void trn_want_list_replace(trn_want_list *list, const trn_wanted *wanted, int32_t count);
/* 0 if the tile is not on the list. */
float trn_want_list_need(const trn_want_list *list, trn_tile_key key);

/* Has a tile loaded for a query, and kept until newer requests push it off their list. False
 * if it is there already. */
bool trn_demand_request(trn_tile_demand *demand, const trn_tile_cache *cache, trn_tile_key key);
/* How many tiles a query may ask for ahead of their use. */
int32_t trn_demand_lookahead(const trn_tile_cache *cache);
/* Call it when a tile may have come to need a load again. */
void trn_demand_unsettle(trn_tile_demand *demand);

/* How many loads could begin now if there were room, up to `limit`. */
int32_t trn_demand_count_loads(trn_tile_demand *demand, const trn_tile_cache *cache, int32_t limit);
/* The tiles that are on their way, with those whose reads have only begun to fail. While jobs
 * are `working`, a tile that was refused may yet find room. */
int32_t trn_demand_count_pending(const trn_tile_demand *demand, const trn_tile_cache *cache,
                                 bool working);
bool trn_demand_is_short_of_ram(const trn_tile_demand *demand);

/* A slot for a query that is waiting, or -1 if all are pinned or loading. */
int32_t trn_demand_take_any_slot(trn_tile_demand *demand, trn_tile_cache *cache);

typedef enum trn_candidate_kind {
    TRN_LISTED_TILE,
    TRN_REQUESTED_TILE,
    TRN_RETRIED_TILE,
    TRN_CANDIDATE_KINDS
} trn_candidate_kind;

enum {
    TRN_MAX_TILE_CANDIDATES = TRN_CANDIDATE_KINDS * TRN_CANDIDATES_A_KIND
};

/* A tile that needs a load. */
typedef struct trn_tile_candidate {
    trn_wanted wanted;
    trn_candidate_kind kind;
} trn_tile_candidate;

/* Gives the most needed of each kind, up to `limit`, in the order in which to load them. */
int32_t trn_demand_list_candidates(trn_tile_demand *demand, const trn_tile_cache *cache,
                                   int32_t limit, trn_tile_candidate *candidates);
/* -1 if the tile is not worth a slot. */
int32_t trn_demand_take_slot(trn_tile_demand *demand, trn_tile_cache *cache,
                             const trn_tile_candidate *candidate);
/* Whether the most needed candidate of its kind got a slot tells if RAM is short. */
void trn_demand_note_turn(trn_tile_demand *demand, trn_tile_cache *cache,
                          const trn_tile_candidate *candidate, bool got_slot);

#endif
