/* The one check that a map's heights can be ground. Where the cause of a fault is certain it is
 * mended; otherwise the map is refused, with the setting that resolves it. */
#ifndef TRN_IMPORT_GROUND_CHECK_H
#define TRN_IMPORT_GROUND_CHECK_H

#include "import/mosaic.h"

/* The check reads every sample. So a bake starts without it, and stops for it only when one of
 * these two says so of what it has read so far. */
bool trn_samples_are_doubtful(const trn_importer *importer, const trn_mosaic_piece *piece,
                              const trn_extremes *samples);
bool trn_heights_are_doubtful(const trn_mosaic *mosaic, double low, double high);

/* May change the pieces' rules: it makes undeclared fill void, and gives bare codes a range. */
bool trn_check_ground(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error);

#endif
