/* Plants that have been removed one by one. An item lists those whose ids have one hash, which is
 * nearly always a single plant. */
#ifndef TRN_EDIT_REMOVED_PLANTS_H
#define TRN_EDIT_REMOVED_PLANTS_H

#include "edit/editor.h"

static inline trn_fine_rect trn_plant_place(const uint32_t plant[TRN_PLANT_WORDS])
{
    return (trn_fine_rect){(int32_t)plant[2], (int32_t)plant[3], (int32_t)plant[2],
                           (int32_t)plant[3]};
}

/* `plants` may be NULL. */
bool trn_note_plants(trn_staged_edit *edit, const trn_item_value *plants);

bool trn_edit_remove_plant(trn_staged_edit *edit, const uint32_t plant[TRN_PLANT_WORDS]);
/* Brings back the item's plants that stood in `rect`. */
bool trn_edit_replant(trn_staged_edit *edit, const trn_item *item, trn_fine_rect rect);

#endif
