/* The index of format version 2: a tree of pages, each of which lists five levels of the tiles over
 * one square of ground. Every link holds a checksum, so what is read belongs to the description
 * that was opened, whatever has happened to the file since. */
#ifndef TRN_TILES_PAGED_INDEX_H
#define TRN_TILES_PAGED_INDEX_H

#include "tiles/map_file.h"

enum {
    TRN_TIER_LEVELS = 5,
    TRN_MAX_TIERS = TRN_MAX_LEVELS / TRN_TIER_LEVELS
};

/* Names a link. Depth 0 is a page's one coarsest tile, depth 4 its finest, and depth 5 the pages of
 * the tier below. x and z count over the whole layer at that depth. */
typedef struct trn_link_address {
    trn_layer layer;
    int32_t tier, depth, x, z;
} trn_link_address;

static inline trn_link_address trn_tile_address(trn_tile_key key)
{
    return (trn_link_address){key.layer, key.level / TRN_TIER_LEVELS,
                              TRN_TIER_LEVELS - 1 - key.level % TRN_TIER_LEVELS, key.x, key.z};
}

static inline int32_t trn_tier_count(const trn_layer_info *layer)
{
    return (layer->levels + TRN_TIER_LEVELS - 1) / TRN_TIER_LEVELS;
}

/* A page covers one tile of this level. */
static inline int32_t trn_tier_top_level(int32_t tier)
{
    return (tier + 1) * TRN_TIER_LEVELS - 1;
}

/* Where a link lies in its page, and how long the pages of a tier are. Both in bytes. */
size_t trn_link_place(trn_link_address address);
size_t trn_index_page_bytes(int32_t tier);

/* Keeps the pages that it has read, in memory of a fixed size. */
typedef struct trn_paged_index trn_paged_index;

/* `reader` and `file` must outlive it. */
trn_paged_index *trn_paged_index_create(const trn_reader *reader, const trn_map_file *file,
                                        terrain_error *error);
void trn_paged_index_destroy(trn_paged_index *index);
/* Both are safe from several threads. The link's length is 0 if the file does not store the tile.
 */
trn_next_read trn_paged_index_locate(trn_paged_index *index, trn_tile_key key);
bool trn_paged_index_keep(trn_paged_index *index, trn_codec *codec, trn_tile_key key,
                          trn_next_read page, const uint8_t *frame, terrain_error *error);

#endif
