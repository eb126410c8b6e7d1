#include "edit/removed_plants.h"

bool trn_note_plants(trn_staged_edit *edit, const trn_item_value *plants)
{
    for (int32_t at = 0; plants && at < plants->count; at += TRN_PLANT_WORDS)
        if (!trn_edit_note(edit, trn_plant_place(&plants->words[at]), TRN_CHANGED_PLANT))
            return false;
    return true;
}

bool trn_edit_remove_plant(trn_staged_edit *edit, const uint32_t plant[TRN_PLANT_WORDS])
{
    const uint64_t id = trn_words_number(plant);
    const trn_item_value *present = trn_edit_value(edit, trn_plant_key(id));
    if (trn_plants_hold(present, id))
        return true;
    /* The hash drops 8 bits of a one-to-one function, so an item cannot outgrow its limit. */
    const int32_t count = present ? present->count : 0;
    trn_item_value *plants =
        trn_value_create(edit->editor->host, count + TRN_PLANT_WORDS, edit->error);
    if (!plants)
        return false;
    if (present)
        memcpy(plants->words, present->words, (size_t)count * sizeof *plant);
    memcpy(&plants->words[count], plant, TRN_PLANT_WORDS * sizeof *plant);
    return trn_edit_put(edit, trn_plant_key(id), plants);
}

bool trn_edit_replant(trn_staged_edit *edit, const trn_item *item, trn_fine_rect rect)
{
    const trn_item_value *plants = item->value;
    bool any = false;
    for (int32_t at = 0; at < plants->count; at += TRN_PLANT_WORDS)
        any |= trn_fine_rects_meet(trn_plant_place(&plants->words[at]), rect);
    bool staged = !any || trn_edit_put(edit, item->key, NULL);
    for (int32_t at = 0; any && staged && at < plants->count; at += TRN_PLANT_WORDS)
        if (!trn_fine_rects_meet(trn_plant_place(&plants->words[at]), rect))
            staged = trn_edit_remove_plant(edit, &plants->words[at]);
    return staged;
}
