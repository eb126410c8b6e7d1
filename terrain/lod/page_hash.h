/* The hash table that maps a tile to its slot in an atlas, with linear probing. The shaders search
 * a copy of it, so they must agree with everything here. */
#ifndef TRN_LOD_PAGE_HASH_H
#define TRN_LOD_PAGE_HASH_H

#include <stdint.h>

#define TRN_PAGE_HASH_PLACE_FACTOR 0x9E3779B1U
#define TRN_PAGE_HASH_KIND_FACTOR 0x85EBCA6BU

enum {
    TRN_PAGE_TABLE_BITS = 13,
    TRN_PAGE_TABLE_ENTRIES = 1 << TRN_PAGE_TABLE_BITS,
    TRN_PAGE_KINDS_A_LAYER = 32,
    TRN_PAGE_SLOT_SHIFT = 13,
    TRN_PAGE_FADE_SHIFT = 24
};

typedef struct trn_page_entry {
    uint32_t place;
    /* From the lowest bit: the kind, which is 0 in an empty entry; the slot; and how far the tile
     * has faded in, to 255. */
    uint32_t state;
} trn_page_entry;

static inline uint32_t trn_page_kind(trn_page_entry entry)
{
    return entry.state & ((1U << TRN_PAGE_SLOT_SHIFT) - 1);
}

static inline int32_t trn_page_slot(trn_page_entry entry)
{
    return (int32_t)((entry.state & ((1U << TRN_PAGE_FADE_SHIFT) - 1)) >> TRN_PAGE_SLOT_SHIFT);
}

/* The entry of a tile, with no slot yet. Only pages of fine edits number over 65,536 a side. They
 * have no layer, so four more bits of each axis take its place. */
static inline trn_page_entry trn_page_entry_of(int32_t layer, int32_t level, int32_t x, int32_t z)
{
    const uint32_t group = (uint32_t)layer | ((uint32_t)x >> 16 & 15) | ((uint32_t)z >> 12 & 0xF0);
    return (trn_page_entry){((uint32_t)x & 0xFFFF) | (uint32_t)z << 16,
                            1 + (uint32_t)level + TRN_PAGE_KINDS_A_LAYER * group};
}

/* The index at which the search for an entry starts. */
static inline int32_t trn_page_hash(trn_page_entry entry)
{
    return (int32_t)((entry.place * TRN_PAGE_HASH_PLACE_FACTOR +
                      trn_page_kind(entry) * TRN_PAGE_HASH_KIND_FACTOR) >>
                     (32 - TRN_PAGE_TABLE_BITS));
}

#endif
