#include "edit/loaded_items.h"

#include "edit/removed_plants.h"
#include "edit/shape_description.h"
#include "edit/staged_samples.h"
#include "tiles/blocks.h"

static const char OFF_THE_MAP[] = "an edit is off the map";
static const char WRONG_LENGTH[] = "a record has the wrong length";

/* Which of a square's columns, or rows, are on the map: a bit each. */
static uint32_t on_map(int32_t last, uint32_t square)
{
    const int64_t count = last + 1 - (int64_t)square * TRN_SQUARE_SIDE;
    return count >= TRN_SQUARE_SIDE ? UINT32_MAX : (1U << count) - 1;
}

static const char *fault_of_samples(const trn_item_value *value, uint32_t columns, uint32_t rows)
{
    if (value->count < TRN_SAMPLE_FLAG_WORDS)
        return WRONG_LENGTH;
    int32_t count = TRN_SAMPLE_FLAG_WORDS;
    uint32_t outside = 0;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        for (uint32_t bits = value->words[3 * j]; bits; bits &= bits - 1)
            count++;
        outside |= (value->words[3 * j] | value->words[3 * j + 1]) & ~(rows >> j & 1 ? columns : 0);
    }
    if (count != value->count)
        return WRONG_LENGTH;
    for (int32_t i = TRN_SAMPLE_FLAG_WORDS; i < count; i++)
        if (!(fabsf(trn_bits_float(value->words[i])) < TRN_HEIGHT_LIMIT))
            return "a height is not finite";
    return outside ? OFF_THE_MAP : NULL;
}

static bool is_sound(trn_channel channel, uint32_t word)
{
    int32_t sum = 0, most = 0;
    for (int i = 0; i < 4; i++) {
        sum += (uint8_t)(word >> 8 * i);
        most = trn_most(most, (uint8_t)(word >> 8 * i));
    }
    switch (channel) {
    case TRN_CHANNEL_RISE:
        return fabsf(trn_bits_float(word)) < 2e24F;
    case TRN_CHANNEL_HOLE:
        return word <= 1;
    case TRN_CHANNEL_LAYERS:
        return most <= TRN_PAINT_LAYERS;
    case TRN_CHANNEL_WEIGHTS:
        return sum <= UINT8_MAX;
    case TRN_CHANNEL_TINT:
        return word >> 24 == 0;
    default:
        return word + TRN_FULL_DENSITY <= 4 * TRN_FULL_DENSITY;
    }
}

static const char *fault_of_page(const trn_item_value *page, trn_channel channel)
{
    if (page->count != TRN_FINE_PAGE_WORDS)
        return WRONG_LENGTH;
    uint32_t any = 0;
    for (int32_t i = 0; i < TRN_FINE_PAGE_WORDS; i++) {
        if (!is_sound(channel, page->words[i]))
            return "a page holds a value that is out of range";
        any |= page->words[i];
    }
    return any ? NULL : "a page is empty";
}

static const char *fault_of_plants(const trn_item_value *plants, uint64_t key,
                                   const trn_fine_lattice *lattice)
{
    if (plants->count % TRN_PLANT_WORDS != 0 ||
        plants->count > TRN_MAX_PLANTS_AN_ITEM * TRN_PLANT_WORDS)
        return WRONG_LENGTH;
    for (int32_t at = 0; at < plants->count; at += TRN_PLANT_WORDS) {
        if (trn_plant_key(trn_words_number(&plants->words[at])) != key)
            return "a plant is in the wrong record";
        if (!trn_fine_rects_meet(trn_plant_place(&plants->words[at]), trn_fine_whole(lattice)))
            return OFF_THE_MAP;
    }
    return NULL;
}

const char *trn_item_fault(const trn_fine_lattice *lattice, uint32_t kind, uint32_t x, uint32_t z,
                           const trn_item_value *value)
{
    if (kind >= TRN_ITEM_KINDS)
        return "a record is of an unknown kind";
    if ((x | z) >> TRN_ITEM_PLACE_BITS)
        return OFF_THE_MAP;
    if (kind == TRN_ITEM_SHAPE)
        return x == 0 || z != 0 ? "a shape has no id"
               : value          ? trn_shape_fault(value, lattice)
                                : NULL;
    if (kind == TRN_ITEM_PLANTS)
        return value ? fault_of_plants(value, trn_item_key(TRN_ITEM_PLANTS, (int32_t)x, (int32_t)z),
                                       lattice)
                     : NULL;
    /* Squares of samples and pages are both 32 points a side. */
    const int32_t shift = kind == TRN_ITEM_SAMPLES ? lattice->shift : 0;
    const int32_t last_x = lattice->last[0] >> shift, last_z = lattice->last[1] >> shift;
    if ((int32_t)x > last_x / TRN_SQUARE_SIDE || (int32_t)z > last_z / TRN_SQUARE_SIDE)
        return OFF_THE_MAP;
    if (!value)
        return NULL;
    return kind == TRN_ITEM_SAMPLES ? fault_of_samples(value, on_map(last_x, x), on_map(last_z, z))
                                    : fault_of_page(value, (trn_channel)kind);
}

static bool lay_samples_over(trn_staged_edit *edit, uint64_t key, const trn_item_value *value)
{
    trn_square_samples samples, over;
    trn_unpack_samples(trn_edit_value(edit, key), &samples);
    trn_unpack_samples(value, &over);
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++)
        for (int32_t i = 0; i < TRN_SQUARE_SIDE; i++)
            trn_copy_sample(&samples, i, j, &over, i, j);
    return trn_edit_put_samples(edit, key, &samples);
}

static bool differs_from(void *user, const trn_item *item)
{
    return !trn_same_value(user, item->value);
}

/* Two saves may each have a shape of one id. Both stay, unless this one is there already. */
static bool lay_shape_over(trn_staged_edit *edit, trn_item_value *value)
{
    if (!trn_items_visit(&edit->editor->items, TRN_ITEM_SHAPE, TRN_ALL_PLACES, differs_from, value))
        return true;
    const uint32_t id = trn_edit_new_shape_id(edit);
    return id != 0 &&
           trn_edit_put(edit, trn_item_key(TRN_ITEM_SHAPE, (int32_t)id, 0), trn_value_hold(value));
}

bool trn_edit_lay_over(trn_staged_edit *edit, uint64_t key, trn_item_value *value)
{
    const trn_item_value *under = trn_edit_value(edit, key);
    const int32_t kind = trn_item_kind(key);
    if (!value)
        return true;
    for (int32_t i = 0; under && kind < TRN_CHANNEL_COUNT && i < TRN_FINE_PAGE_WORDS; i++)
        value->words[i] = value->words[i] ? value->words[i] : under->words[i];
    if (!under || kind < TRN_CHANNEL_COUNT)
        return trn_edit_put(edit, key, value);
    bool laid = true;
    if (kind == TRN_ITEM_SAMPLES)
        laid = lay_samples_over(edit, key, value);
    else if (kind == TRN_ITEM_SHAPE)
        laid = lay_shape_over(edit, value);
    for (int32_t at = 0; laid && kind == TRN_ITEM_PLANTS && at < value->count;
         at += TRN_PLANT_WORDS)
        laid = trn_edit_remove_plant(edit, &value->words[at]);
    trn_value_release(edit->editor->host, value);
    return laid;
}
