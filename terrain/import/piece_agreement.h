/* Whether the files of a mosaic are parts of one map, judged where they meet. */
#ifndef TRN_IMPORT_PIECE_AGREEMENT_H
#define TRN_IMPORT_PIECE_AGREEMENT_H

#include "import/mosaic_reader.h"

/* Where only some files declare feet, say, or depths, gives the others the unit under which the
 * ground continues from one to the next. Refuses the mosaic if that is not plain. */
bool trn_settle_units(trn_importer *importer, trn_mosaic *mosaic, trn_mosaic_reader *reader,
                      terrain_error *error);

/* Refuses files that cover the same ground and disagree grossly, as a slope map does. */
bool trn_check_overlaps(trn_importer *importer, trn_mosaic_reader *reader, terrain_error *error);

#endif
