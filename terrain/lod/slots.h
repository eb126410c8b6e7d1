/* Which tile is in which slot of a GPU texture. A slot that nobody holds keeps its tile until it
 * is the longest unused and another tile needs it. */
#ifndef TRN_LOD_SLOTS_H
#define TRN_LOD_SLOTS_H

#include "base/host.h"
#include "tiles/tile.h"

enum {
    TRN_MAX_SLOTS = 2048,
    TRN_NO_SLOT = -1,
    TRN_TABLE_BITS = 13,
    TRN_TABLE_ENTRIES = 1 << TRN_TABLE_BITS
};

/* An entry of a hash table with linear probing. shaders/pages.glsl searches a copy of it. */
typedef struct trn_entry {
    uint32_t place; /* x | z << 16 */
    uint8_t kind;   /* 1 + level + 32 * layer; 0 in an empty entry. */
    uint8_t fade;   /* How far the tile has faded in, to 255. */
    uint16_t slot;
} trn_entry;

typedef struct trn_slot {
    trn_tile_key key;
    int32_t holds;
    int32_t older, newer; /* In the ring of slots that nobody holds. */
    uint8_t fade;
    bool filled;
} trn_slot;

typedef struct trn_slots {
    int32_t capacity, filled;
    trn_slot *slots; /* One more than the capacity: the last is the ring's head. */
    trn_entry *table;
    int32_t first_changed, last_changed; /* Entries; none if the first is the greater. */
} trn_slots;

bool trn_slots_init(trn_slots *slots, const trn_host *host, int32_t capacity, terrain_error *error);
void trn_slots_free(trn_slots *slots, const trn_host *host);

int32_t trn_slots_find(const trn_slots *slots, trn_tile_key key);
bool trn_slots_have_room(const trn_slots *slots);
/* Gives `key`, which is absent, the longest unused slot. There must be room. */
int32_t trn_slots_claim(trn_slots *slots, trn_tile_key key);
/* Empties the longest unused of the filled slots that nobody holds, and returns it, if any. */
int32_t trn_slots_drop_oldest(trn_slots *slots);
void trn_slots_hold(trn_slots *slots, int32_t slot);
void trn_slots_release(trn_slots *slots, int32_t slot);

void trn_slots_set_fade(trn_slots *slots, int32_t slot, uint8_t fade);
void trn_slots_mark_unchanged(trn_slots *slots);

#endif
