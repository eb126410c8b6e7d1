/* The size of a map's cells on the ground. */
#ifndef TRN_IMPORT_CELL_SIZE_H
#define TRN_IMPORT_CELL_SIZE_H

#include "import/mosaic.h"

/* The metres that one step along a row, and one down a column, cover at sample `at`. False if the
 * grid's system does not place that sample on a planet. */
bool trn_measure_cell(const trn_sample_grid *grid, trn_plane_point at, double cell[2]);
/* The same at the mosaic's centre, were its coordinates degrees. False if they cannot be. */
bool trn_measure_cell_in_degrees(trn_importer *importer, const trn_mosaic *mosaic, double cell[2]);

/* Sets the spacing of a mosaic that has been laid out. */
bool trn_find_cell_size(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error);

#endif
