/* Who wants which tiles: views, focus points and queries each keep a list, and the next load is
 * the most needed tile on any of them. All of it is under the cache's mutex. */
#ifndef TRN_WORLD_DEMAND_H
#define TRN_WORLD_DEMAND_H

#include "world/for_renderers.h"

enum {
    TRN_MAX_LOADS = 10,
    TRN_MAX_REQUESTS = 256
};

#define TRN_GREATEST_NEED 1e30F

typedef struct trn_list {
    struct trn_list *next;
    trn_wanted *wanted; /* In order of falling need. */
    int32_t count;
    int32_t settled; /* So many at the front are resident, loading or failed. */
} trn_list;

typedef struct trn_demand {
    trn_list requests; /* What queries have missed, newest first. The other lists follow it. */
    trn_wanted requested[TRN_MAX_REQUESTS];
} trn_demand;

void trn_demand_init(trn_demand *demand);
void trn_demand_add_list(trn_demand *demand, trn_list *list);
void trn_demand_remove_list(trn_demand *demand, const trn_list *list);
/* `list` must have room. */
void trn_list_replace(trn_list *list, const trn_wanted *wanted, int32_t count);

/* Has a tile loaded for a query, and kept until newer requests push it off their list. */
void trn_demand_request(terrain_world *world, trn_tile_key key);

bool trn_is_loading(const terrain_world *world, uint64_t id);
/* The listed tiles whose loads have not begun, up to `limit`. */
int32_t trn_demand_count_missing(terrain_world *world, int32_t limit);
/* Call it when a tile has left the cache. */
void trn_demand_unsettle(trn_demand *demand);

/* A slot for a query that is waiting, or -1 if all are pinned or loading. */
int32_t trn_demand_take_any_slot(terrain_world *world);
/* The next tile to stream and a slot for it, or -1 if no tile is worth a slot. */
int32_t trn_demand_take_next(terrain_world *world, trn_tile_key *key);

#endif
