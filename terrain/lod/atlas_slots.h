/* Which tile is in which slot of a GPU texture. A slot that nobody holds keeps its tile until it
 * is the longest unused and another tile needs it. */
#ifndef TRN_LOD_ATLAS_SLOTS_H
#define TRN_LOD_ATLAS_SLOTS_H

#include "base/host.h"
#include "lod/page_hash.h"
#include "tiles/tile.h"

enum {
    TRN_MAX_SLOTS = 2048,
    TRN_NO_SLOT = -1
};

typedef struct trn_atlas_slot {
    trn_tile_key key;
    int32_t holds;
    int32_t older, newer; /* In the ring of slots that nobody holds. */
    uint8_t fade;
    bool filled;
} trn_atlas_slot;

typedef struct trn_atlas_slots {
    int32_t capacity, filled;
    trn_atlas_slot *slots; /* One more than the capacity: the last is the ring's head. */
    trn_page_entry *table;
    int32_t first_changed, last_changed; /* Entries; none if the first is the greater. */
} trn_atlas_slots;

bool trn_atlas_slots_init(trn_atlas_slots *slots, const trn_host *host, int32_t capacity,
                          terrain_error *error);
void trn_atlas_slots_free(trn_atlas_slots *slots, const trn_host *host);

int32_t trn_atlas_slots_find(const trn_atlas_slots *slots, trn_tile_key key);
bool trn_atlas_slots_have_room(const trn_atlas_slots *slots);
/* Gives `key`, which is absent, the longest unused slot. There must be room. */
int32_t trn_atlas_slots_claim(trn_atlas_slots *slots, trn_tile_key key);
/* Empties the longest unused of the filled slots that nobody holds, and returns it, if any. */
int32_t trn_atlas_slots_drop_oldest(trn_atlas_slots *slots);
void trn_atlas_slots_hold(trn_atlas_slots *slots, int32_t slot);
void trn_atlas_slots_release(trn_atlas_slots *slots, int32_t slot);

void trn_atlas_slots_set_fade(trn_atlas_slots *slots, int32_t slot, uint8_t fade);
void trn_atlas_slots_mark_all_changed(trn_atlas_slots *slots);
void trn_atlas_slots_mark_unchanged(trn_atlas_slots *slots);

#endif
