/* Turns a shape's description into spans. Only sums, products, quotients and square roots are
 * used, so that every platform gets the same bits. */
#ifndef TRN_EDIT_SHAPE_LAYOUT_H
#define TRN_EDIT_SHAPE_LAYOUT_H

#include "edit/edit_items.h"

/* `value` has no fault. Shares the spans that have not changed with `former`, which may be NULL. */
trn_shape_layout *trn_shape_layout_create(const trn_host *host, const trn_fine_lattice *lattice,
                                          uint32_t id, const trn_item_value *value,
                                          const trn_shape_layout *former, terrain_error *error);

#endif
