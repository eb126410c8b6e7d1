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

/* For a tile that would mend so many pixels, at least 1. All in sight go before any that is not. */
static inline float trn_need_of(float pixels, bool in_sight)
{
    return in_sight ? pixels : pixels / (pixels + 32);
}

void trn_wanted_tiles_add(trn_wanted_tiles *wants, trn_tile_key key, float need);
void trn_wanted_tiles_add_unreadable(trn_wanted_tiles *wants, trn_tile_key key);

#endif
