/* Rays over ground that brushes or shapes have changed. */
#ifndef TRN_QUERY_FINE_CROSSING_H
#define TRN_QUERY_FINE_CROSSING_H

#include "query/cell_crossing.h"
#include "stream/fine_reading.h"

/* Widens a range of the map's surface to hold that ground once it is edited. */
trn_height_range trn_edited_range(const trn_surface *surface, const trn_fine_summary *edits,
                                  trn_height_range range);

/* As trn_cross_cell, for the edited ground. */
bool trn_cross_edited_cell(const trn_live_ground *ground, const trn_height_tile *tile,
                           int32_t column, int32_t row, const trn_cell_ray *ray, trn_ray_span span,
                           double *t);

#endif
