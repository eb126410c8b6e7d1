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
    TRN_PAGE_KINDS_A_LAYER = 32
};

typedef struct trn_page_entry {
    uint32_t place;
    uint8_t kind; /* 0 in an empty entry. */
    uint8_t fade; /* How far the tile has faded in, to 255. */
    uint16_t slot;
} trn_page_entry;

/* The entry of a tile, with no slot yet. Only pages of fine edits number over 65,536 a side, and
 * two with one entry are then too far apart to show together. */
static inline trn_page_entry trn_page_entry_of(int32_t layer, int32_t level, int32_t x, int32_t z)
{
    return (trn_page_entry){.place = ((uint32_t)x & 0xFFFF) | (uint32_t)z << 16,
                            .kind = (uint8_t)(1 + level + TRN_PAGE_KINDS_A_LAYER * layer)};
}

/* The index at which the search for an entry starts. */
static inline int32_t trn_page_hash(trn_page_entry entry)
{
    return (int32_t)((entry.place * TRN_PAGE_HASH_PLACE_FACTOR +
                      entry.kind * TRN_PAGE_HASH_KIND_FACTOR) >>
                     (32 - TRN_PAGE_TABLE_BITS));
}

#endif
