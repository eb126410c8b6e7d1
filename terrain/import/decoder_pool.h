/* Keeps decoders and warpers between reads, for any number of threads, within a bound on open files
 * and on memory. */
#ifndef TRN_IMPORT_DECODER_POOL_H
#define TRN_IMPORT_DECODER_POOL_H

#include "import/mosaic.h"

enum {
    TRN_POOL_ENTRIES = 128
};

/* Serves either a piece or a grid, and neither while it is free. */
typedef struct trn_pool_entry {
    const trn_mosaic_piece *piece;
    const trn_mosaic_grid *grid;
    trn_block_decoder decoder;
    trn_warper *warper; /* NULL until its user makes it. */
    double share;       /* Of the pool's whole room. */
    bool busy;
    uint64_t last_use;
} trn_pool_entry;

/* Start with `hooks` set and all else zero. */
typedef struct trn_decoder_pool {
    const terrain_hooks *hooks;
    atomic_bool lock;
    uint64_t uses;
    trn_pool_entry entries[TRN_POOL_ENTRIES];
} trn_decoder_pool;

/* For a piece, or else for a grid. A thread gives one entry back before it takes another. */
trn_pool_entry *trn_pool_take(trn_decoder_pool *pool, const trn_mosaic_piece *piece,
                              const trn_mosaic_grid *grid);
void trn_pool_give_back(trn_decoder_pool *pool, trn_pool_entry *entry, bool keep);
void trn_pool_empty(trn_decoder_pool *pool);

#endif
