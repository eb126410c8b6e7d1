#include "lod/atlas_slots.h"

_Static_assert(TRN_MAX_SLOTS <= 1 << (TRN_PAGE_FADE_SHIFT - TRN_PAGE_SLOT_SHIFT),
               "An entry holds its slot.");

static trn_page_entry entry_of(trn_tile_key key)
{
    return trn_page_entry_of((int32_t)key.layer, key.level, key.x, key.z);
}

static int32_t after(int32_t index)
{
    return (index + 1) & (TRN_PAGE_TABLE_ENTRIES - 1);
}

/* The key's entry, or the empty one where it would go. */
static int32_t locate(const trn_atlas_slots *slots, trn_tile_key key)
{
    const trn_page_entry sought = entry_of(key);
    int32_t index = trn_page_hash(sought);
    while (slots->table[index].state && (trn_page_kind(slots->table[index]) != sought.state ||
                                         slots->table[index].place != sought.place))
        index = after(index);
    return index;
}

static void store(trn_atlas_slots *slots, int32_t index, trn_page_entry entry)
{
    slots->table[index] = entry;
    if (index < slots->first_changed)
        slots->first_changed = index;
    if (index > slots->last_changed)
        slots->last_changed = index;
}

/* Knuth's algorithm 6.4R: closes the gap, so that searches need no marks for the deleted. */
static void erase(trn_atlas_slots *slots, int32_t gap)
{
    const int32_t mask = TRN_PAGE_TABLE_ENTRIES - 1;
    for (int32_t index = after(gap); slots->table[index].state; index = after(index)) {
        if (((index - trn_page_hash(slots->table[index])) & mask) >= ((index - gap) & mask)) {
            store(slots, gap, slots->table[index]);
            gap = index;
        }
    }
    store(slots, gap, (trn_page_entry){0});
}

static void leave_ring(trn_atlas_slots *slots, int32_t slot)
{
    const trn_atlas_slot *own = &slots->slots[slot];
    slots->slots[own->older].newer = own->newer;
    slots->slots[own->newer].older = own->older;
}

static void join_ring(trn_atlas_slots *slots, int32_t slot)
{
    trn_atlas_slot *head = &slots->slots[slots->capacity];
    slots->slots[slot].older = head->older;
    slots->slots[slot].newer = slots->capacity;
    slots->slots[head->older].newer = slot;
    head->older = slot;
}

bool trn_atlas_slots_init(trn_atlas_slots *slots, const trn_host *host, int32_t capacity,
                          terrain_error *error)
{
    *slots = (trn_atlas_slots){.capacity = capacity, .last_changed = TRN_PAGE_TABLE_ENTRIES - 1};
    slots->slots = TRN_NEW(host, trn_atlas_slot, (size_t)capacity + 1, error);
    slots->table = TRN_NEW(host, trn_page_entry, TRN_PAGE_TABLE_ENTRIES, error);
    if (!slots->slots || !slots->table)
        return false;
    slots->slots[capacity].older = slots->slots[capacity].newer = capacity;
    for (int32_t slot = 0; slot < capacity; slot++)
        join_ring(slots, slot);
    return true;
}

void trn_atlas_slots_free(trn_atlas_slots *slots, const trn_host *host)
{
    trn_free(host, slots->slots);
    trn_free(host, slots->table);
}

int32_t trn_atlas_slots_find(const trn_atlas_slots *slots, trn_tile_key key)
{
    const trn_page_entry *entry = &slots->table[locate(slots, key)];
    return entry->state ? trn_page_slot(*entry) : TRN_NO_SLOT;
}

bool trn_atlas_slots_have_room(const trn_atlas_slots *slots)
{
    return slots->slots[slots->capacity].newer != slots->capacity;
}

int32_t trn_atlas_slots_claim(trn_atlas_slots *slots, trn_tile_key key)
{
    const int32_t slot = slots->slots[slots->capacity].newer;
    trn_atlas_slot *own = &slots->slots[slot];
    if (own->filled)
        erase(slots, locate(slots, own->key));
    else
        slots->filled++;
    own->key = key;
    own->fade = 0;
    own->filled = true;
    leave_ring(slots, slot);
    join_ring(slots, slot);

    trn_page_entry entry = entry_of(key);
    entry.state |= (uint32_t)slot << TRN_PAGE_SLOT_SHIFT;
    store(slots, locate(slots, key), entry);
    return slot;
}

int32_t trn_atlas_slots_drop_oldest(trn_atlas_slots *slots)
{
    int32_t slot = slots->slots[slots->capacity].newer;
    while (slot != slots->capacity && !slots->slots[slot].filled)
        slot = slots->slots[slot].newer;
    if (slot == slots->capacity)
        return TRN_NO_SLOT;
    erase(slots, locate(slots, slots->slots[slot].key));
    slots->slots[slot].filled = false;
    slots->filled--;
    return slot;
}

void trn_atlas_slots_hold(trn_atlas_slots *slots, int32_t slot)
{
    if (slots->slots[slot].holds++ == 0)
        leave_ring(slots, slot);
}

void trn_atlas_slots_release(trn_atlas_slots *slots, int32_t slot)
{
    if (--slots->slots[slot].holds == 0)
        join_ring(slots, slot);
}

void trn_atlas_slots_set_fade(trn_atlas_slots *slots, int32_t slot, uint8_t fade)
{
    const int32_t index = locate(slots, slots->slots[slot].key);
    trn_page_entry entry = slots->table[index];
    slots->slots[slot].fade = fade;
    entry.state &= (1U << TRN_PAGE_FADE_SHIFT) - 1;
    entry.state |= (uint32_t)fade << TRN_PAGE_FADE_SHIFT;
    store(slots, index, entry);
}

void trn_atlas_slots_mark_all_changed(trn_atlas_slots *slots)
{
    slots->first_changed = 0;
    slots->last_changed = TRN_PAGE_TABLE_ENTRIES - 1;
}

void trn_atlas_slots_mark_unchanged(trn_atlas_slots *slots)
{
    slots->first_changed = TRN_PAGE_TABLE_ENTRIES;
    slots->last_changed = -1;
}
