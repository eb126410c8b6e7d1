/* The reads that are under way, and the choice of the next one. A load is one read and what follows
 * from it: a part of the index, or tiles that lie together in the file. It takes no locks. */
#ifndef TRN_STREAM_TILE_LOADS_H
#define TRN_STREAM_TILE_LOADS_H

#include "stream/tile_demand.h"

enum {
    TRN_MAX_LOAD_TILES = 16,
    TRN_MAX_LOAD_BYTES = 128 * 1024,
    TRN_WAITING_LOADS = 2 /* Kept from streaming, for threads that wait. */
};

typedef enum trn_load_state {
    TRN_LOAD_IDLE,
    TRN_LOAD_READING,
    TRN_LOAD_ARRIVED /* Or failed. Its tiles are decoded one at a time, by any thread. */
} trn_load_state;

typedef struct trn_load_tile {
    trn_tile_key key;
    trn_frame_link link;
    int32_t slot; /* -1 for the tile that has led to a part of the index. */
    bool taken;   /* By a thread that decodes it. */
} trn_load_tile;

typedef struct trn_load {
    trn_load_state state;
    int holds; /* Calls to the host that are using it. It is not reused until they return. */
    trn_next_read what;
    float need;
    trn_load_tile tiles[TRN_MAX_LOAD_TILES];
    int32_t count, untaken, unfinished;

    double began_at;
    bool wanted, was_unwanted, cancelled;
    const uint8_t *bytes; /* NULL if there was nothing to read. */
    uint8_t *buffer;
    trn_async_read read; /* Its result and error serve blocking reads too. */
    struct trn_streamer *streamer;
} trn_load;

typedef struct trn_tile_loads {
    const trn_store *store;
    trn_tile_cache *cache;
    trn_tile_demand *demand;
    trn_load *all;
    int32_t count, active;
    uint8_t *buffers;
    bool joins; /* Storage is slow, so that fewer and longer reads pay. */

    trn_tile_candidate candidates[TRN_MAX_TILE_CANDIDATES];
    trn_next_read reads[TRN_MAX_TILE_CANDIDATES];
} trn_tile_loads;

/* Set the first three fields before. */
bool trn_loads_init(trn_tile_loads *loads, const trn_host *host, int32_t reads_in_flight,
                    terrain_error *error);
void trn_loads_free(trn_tile_loads *loads, const trn_host *host);

/* How many more loads streaming may begin. */
int32_t trn_loads_room(const trn_tile_loads *loads);
/* These give a load that is reading, with slots for its tiles, or NULL if none can begin now. */
trn_load *trn_plan_next_load(trn_tile_loads *loads);
trn_load *trn_plan_load_of(trn_tile_loads *loads, trn_tile_key key);
/* Call it when a tile of a load has been published, or its slot given back. */
void trn_end_load_tile(trn_tile_loads *loads, trn_load *load, const trn_load_tile *tile);

/* The load that has a tile, or NULL. */
trn_load *trn_load_of(const trn_tile_loads *loads, uint64_t id, trn_load_tile **tile);
/* Whether the tile cannot be located until this load has brought its part of the index. */
bool trn_waits_for_index(const trn_tile_loads *loads, trn_tile_key key, const trn_load *load);

#endif
