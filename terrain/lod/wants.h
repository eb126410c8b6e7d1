/* The tiles that a view waits for: the most needed of them, each once, in order. */
#ifndef TRN_LOD_WANTS_H
#define TRN_LOD_WANTS_H

#include "world/for_renderers.h"

typedef struct trn_wants {
    trn_wanted list[TRN_MAX_WANTED];
    uint64_t ids[TRN_MAX_WANTED];
    int32_t count;
} trn_wants;

void trn_wants_add(trn_wants *wants, trn_tile_key key, float need);

#endif
