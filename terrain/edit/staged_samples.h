/* An edit's changes to the map's own samples. */
#ifndef TRN_EDIT_STAGED_SAMPLES_H
#define TRN_EDIT_STAGED_SAMPLES_H

#include "edit/editor.h"

enum {
    TRN_MAX_SQUARES = 1 << 20, /* Of level 0, in one world. */
    /* An item of samples starts with three words of flags for each row. The heights follow. */
    TRN_SAMPLE_FLAG_WORDS = 3 * TRN_SQUARE_SIDE
};

/* `value` may be NULL, and must have as many heights as its flags say. */
void trn_unpack_samples(const trn_item_value *value, trn_square_samples *samples);
bool trn_edit_put_samples(trn_staged_edit *edit, uint64_t key, const trn_square_samples *samples);

/* The edit's own copy of a square, made if need be. NULL on failure. */
trn_edited_square *trn_edit_square(trn_staged_edit *edit, trn_tile_key key);

/* Stages terrain_write_samples's arguments, with `rect` inside the map. */
bool trn_edit_stage_rect(trn_staged_edit *edit, terrain_rect rect, const float *heights,
                         const uint8_t *holes);
/* Stages what turns one value of an item into another. */
bool trn_edit_stage_value(trn_staged_edit *edit, uint64_t key, const trn_item_value *from,
                          const trn_item_value *to);

/* Once the squares have been propagated: puts how each now differs from the map. */
bool trn_edit_put_squares(trn_staged_edit *edit);
/* Within a change of the ground, and with room for the squares. */
void trn_edit_apply_squares(trn_staged_edit *edit);

#endif
