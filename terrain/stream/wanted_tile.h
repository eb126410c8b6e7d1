/* How tiles are asked for, and what has become of one. */
#ifndef TRN_STREAM_WANTED_TILE_H
#define TRN_STREAM_WANTED_TILE_H

#include "tiles/tile.h"

typedef struct trn_wanted {
    trn_tile_key key;
    float need; /* Roughly pixels of error on screen; the greatest loads first. */
} trn_wanted;

typedef enum trn_tile_state {
    TRN_TILE_ABSENT, /* Also through the first few tries of a read that fails. */
    TRN_TILE_READY,
    TRN_TILE_FAILED /* Not worth waiting for, though it is still tried now and then. */
} trn_tile_state;

#endif
