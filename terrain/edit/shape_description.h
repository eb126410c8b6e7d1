/* A shape as its item keeps it: the words that docs/file-format.md gives, with heights as the map
 * stores them, so that a shape follows surface.height_scale as the ground does. */
#ifndef TRN_EDIT_SHAPE_DESCRIPTION_H
#define TRN_EDIT_SHAPE_DESCRIPTION_H

#include <terrain/shape.h>

#include "edit/editor.h"

/* All but the points, which are NULL. The gradient is negative if the map is upside down. */
terrain_shape trn_shape_of(const trn_item_value *value);
int32_t trn_shape_point_count(const trn_item_value *value);
terrain_shape_point trn_shape_point(const trn_item_value *value, int32_t index);

/* What is wrong with words from a file, or NULL if they describe a shape. */
const char *trn_shape_fault(const trn_item_value *value, const trn_fine_lattice *lattice);

/* An id that no shape has, nor will by this edit; 0 on failure. */
uint32_t trn_edit_new_shape_id(trn_staged_edit *edit);
/* Checks a shape from the caller, finds the heights that it leaves open, and puts it. */
bool trn_edit_put_shape(trn_staged_edit *edit, uint32_t id, const terrain_shape *shape);

/* Back to heights as queries give them. */
void trn_scale_shape(terrain_shape *shape, double scale);

#endif
