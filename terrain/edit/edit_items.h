/* All that has been edited, as items: a key, and a value that never changes once it is made. An
 * edit, an undo, a load and a message are then each a list of keys with their new values. */
#ifndef TRN_EDIT_EDIT_ITEMS_H
#define TRN_EDIT_EDIT_ITEMS_H

#include "stream/fine_tree.h"
#include "stream/tile_index.h"

/* An item's kind is a trn_channel, for a page, or one of these. They are in saved files. */
enum {
    TRN_ITEM_SAMPLES = TRN_CHANNEL_COUNT, /* A square of the map's samples. */
    TRN_ITEM_SHAPE,                       /* x is its id. */
    TRN_ITEM_PLANTS,                      /* The removed plants whose ids have one hash. */
    TRN_ITEM_KINDS,

    TRN_ITEM_PLACE_BITS = 28,
    TRN_MAX_ITEMS = 1 << 22
};

#define TRN_ALL_PLACES ((trn_fine_rect){0, 0, INT32_MAX, INT32_MAX})

static inline uint64_t trn_item_key(int32_t kind, int32_t x, int32_t z)
{
    return (uint64_t)(kind + 1) << 2 * TRN_ITEM_PLACE_BITS | (uint64_t)z << TRN_ITEM_PLACE_BITS |
           (uint64_t)x;
}

static inline int32_t trn_item_kind(uint64_t key)
{
    return (int32_t)(key >> 2 * TRN_ITEM_PLACE_BITS) - 1;
}

static inline int32_t trn_item_x(uint64_t key)
{
    return (int32_t)(key & ((1U << TRN_ITEM_PLACE_BITS) - 1));
}

static inline int32_t trn_item_z(uint64_t key)
{
    return trn_item_x(key >> TRN_ITEM_PLACE_BITS);
}

/* Words as docs/file-format.md gives them. NULL stands for no edit. */
typedef struct trn_item_value {
    int32_t holders;
    int32_t count;
    uint32_t words[];
} trn_item_value;

/* Its words are not set. */
trn_item_value *trn_value_create(const trn_host *host, int32_t count, terrain_error *error);
trn_item_value *trn_value_hold(trn_item_value *value);
void trn_value_release(const trn_host *host, trn_item_value *value);
bool trn_same_value(const trn_item_value *a, const trn_item_value *b);

static inline size_t trn_value_bytes(const trn_item_value *value)
{
    return value ? sizeof *value + (size_t)value->count * sizeof *value->words : 0;
}

static inline uint64_t trn_words_number(const uint32_t words[2])
{
    return words[0] | (uint64_t)words[1] << 32;
}

static inline void trn_number_words(uint64_t number, uint32_t words[2])
{
    words[0] = (uint32_t)number;
    words[1] = (uint32_t)(number >> 32);
}

static inline double trn_words_double(const uint32_t words[2])
{
    const uint64_t bits = trn_words_number(words);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void trn_double_words(double value, uint32_t words[2])
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    trn_number_words(bits, words);
}

/* A removed plant is its id, low word first, and then the fine lattice's point where it stood. */
enum {
    TRN_PLANT_WORDS = 4,
    TRN_MAX_PLANTS_AN_ITEM = 256
};

static inline uint64_t trn_plant_key(uint64_t id)
{
    return trn_item_key(TRN_ITEM_PLANTS, 0, 0) |
           id * UINT64_C(0x9E3779B97F4A7C15) >> (64 - 2 * TRN_ITEM_PLACE_BITS);
}

/* `plants` may be NULL. */
bool trn_plants_hold(const trn_item_value *plants, uint64_t id);

typedef struct trn_shape_layout {
    uint64_t bytes;
    int32_t span_count;
    trn_shape_span *spans[]; /* Held. */
} trn_shape_layout;

void trn_shape_layout_free(trn_shape_layout *layout, const trn_host *host);

typedef struct trn_item {
    uint64_t key;
    trn_item_value *value;    /* Held. */
    trn_shape_layout *layout; /* A shape's, made from its value. */
    uint64_t changed_at;      /* The editor's count of edits. */
    uint64_t recorded_in;     /* The latest stroke that has its former value. */
    int32_t older, newer;     /* Positions plus 1, in order of change; 0 for none. */
} trn_item;

/* Zeroed, it is empty. An item stays once its value has gone, so that a message can say so. */
typedef struct trn_item_table {
    trn_tile_index index;
    trn_item *items;
    int32_t count, capacity;
    int32_t newest;
} trn_item_table;

void trn_items_free(trn_item_table *table, const trn_host *host);
bool trn_items_reserve(trn_item_table *table, const trn_host *host, int32_t more,
                       terrain_error *error);
/* NULL if there is none. */
trn_item *trn_items_find(const trn_item_table *table, uint64_t key);
trn_item_value *trn_items_value(const trn_item_table *table, uint64_t key);
/* Makes the item the newest, having added it if need be. There must be room. */
trn_item *trn_items_touch(trn_item_table *table, uint64_t key);

/* Calls `visit` for each item of a kind that has a value, and whose x and z are in `places`, until
 * that fails. It may not change the table. */
typedef bool (*trn_item_fn)(void *user, const trn_item *item);
bool trn_items_visit(const trn_item_table *table, int32_t kind, trn_fine_rect places,
                     trn_item_fn visit, void *user);

#endif
