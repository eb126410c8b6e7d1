#include "import/decoder_pool.h"

enum {
    MOST_OPEN_FILES = 16,
    BLOCK_ROOM_BYTES = 64 << 20
};

static double share_of(const trn_mosaic_piece *piece)
{
    /* A PNG, EXR or list of points holds no file open, and would be decoded again for each band of
     * rows if the pool could not keep a whole row of them. */
    if (!piece || piece->raster->library == TRN_DECODED_BY_STB ||
        piece->raster->library == TRN_DECODED_BY_TINYEXR ||
        piece->raster->library == TRN_DECODED_AS_POINTS)
        return 1.0 / TRN_POOL_ENTRIES;
    /* A decoder holds a block, and its library the compressed bytes. */
    const trn_sample_layout *layout = &piece->raster->layout;
    const double bytes = layout->in_order ? 0 : 2 * (double)trn_block_bytes(layout);
    return fmax(1.0 / MOST_OPEN_FILES, bytes / BLOCK_ROOM_BYTES);
}

void trn_pool_give_back(trn_decoder_pool *pool, trn_pool_entry *entry, bool keep)
{
    if (!keep) {
        trn_decoder_close(&entry->decoder);
        trn_warper_destroy(entry->warper);
    }
    trn_spin_lock(&pool->lock);
    if (!keep)
        *entry = (trn_pool_entry){.share = 0};
    entry->busy = false;
    entry->last_use = ++pool->uses;
    trn_spin_unlock(&pool->lock);
}

/* An idle entry that serves this already; else a free one if there is room; else the one that has
 * been idle longest. With none idle, there is always room. */
static trn_pool_entry *choose(trn_decoder_pool *pool, const trn_mosaic_piece *piece,
                              const trn_mosaic_grid *grid, double share)
{
    trn_pool_entry *unused = NULL;
    trn_pool_entry *oldest = NULL;
    for (trn_pool_entry *entry = pool->entries; entry < pool->entries + TRN_POOL_ENTRIES; entry++) {
        share += entry->share;
        if (entry->busy)
            continue;
        if (entry->share == 0)
            unused = entry;
        else if (entry->piece == piece && entry->grid == grid)
            return entry;
        else if (!oldest || entry->last_use < oldest->last_use)
            oldest = entry;
    }
    return unused && (share <= 1 || !oldest) ? unused : oldest;
}

trn_pool_entry *trn_pool_take(trn_decoder_pool *pool, const trn_mosaic_piece *piece,
                              const trn_mosaic_grid *grid)
{
    const double share = share_of(piece);
    for (;;) {
        trn_spin_lock(&pool->lock);
        trn_pool_entry *entry = choose(pool, piece, grid, share);
        if (entry && entry->share == 0)
            *entry = (trn_pool_entry){
                .piece = piece,
                .grid = grid,
                .decoder = {.hooks = pool->hooks, .raster = piece ? piece->raster : NULL},
                .share = share};
        if (entry)
            entry->busy = true;
        trn_spin_unlock(&pool->lock);
        if (entry && entry->piece == piece && entry->grid == grid)
            return entry;
        if (entry)
            trn_pool_give_back(pool, entry, false);
    }
}

void trn_pool_empty(trn_decoder_pool *pool)
{
    for (size_t i = 0; i < TRN_POOL_ENTRIES; i++)
        trn_pool_give_back(pool, &pool->entries[i], false);
}
