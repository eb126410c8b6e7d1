/* The tiles that a view waits for: the most needed of them, each once, in order. */
#ifndef TRN_LOD_WANTED_TILES_H
#define TRN_LOD_WANTED_TILES_H

#include "world/for_renderers.h"

typedef struct trn_wanted_tiles {
    trn_wanted list[TRN_MAX_WANTED];
    uint64_t ids[TRN_MAX_WANTED];
    int32_t count;
    /* Those that it has stopped waiting for, as they cannot be read just now. */
    uint64_t unreadable_ids[TRN_MAX_WANTED];
    int32_t unreadable;
} trn_wanted_tiles;

void trn_wanted_tiles_add(trn_wanted_tiles *wants, trn_tile_key key, float need);
void trn_wanted_tiles_add_unreadable(trn_wanted_tiles *wants, trn_tile_key key);

#endif
