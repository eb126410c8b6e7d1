/* Items that come from a file or a message, and so are trusted in nothing. */
#ifndef TRN_EDIT_LOADED_ITEMS_H
#define TRN_EDIT_LOADED_ITEMS_H

#include "edit/editor.h"

/* What is wrong with an item, to end "... is damaged: ", or NULL. `value` may be NULL. */
const char *trn_item_fault(const trn_fine_lattice *lattice, uint32_t kind, uint32_t x, uint32_t z,
                           const trn_item_value *value);

/* Lays a sound item over what its key will have. Takes over one hold of `value`. */
bool trn_edit_lay_over(trn_staged_edit *edit, uint64_t key, trn_item_value *value);

#endif
