/* Works out where each file lies in a mosaic. */
#ifndef TRN_IMPORT_MOSAIC_LAYOUT_H
#define TRN_IMPORT_MOSAIC_LAYOUT_H

#include "import/mosaic.h"
#include "import/source_list.h"

/* Borrows the list. Pictures that have a place are cut to `map`, which is NULL for heights. Free
 * the mosaic even if this fails. */
bool trn_mosaic_lay_out(trn_importer *importer, trn_source_list *list, trn_mosaic_content content,
                        const trn_mosaic *map, trn_mosaic *mosaic, terrain_error *error);
void trn_mosaic_free(const terrain_hooks *hooks, trn_mosaic *mosaic);

/* The steps of the layout. Each of the first two gives every piece its place and footprint. */
bool trn_place_by_names(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error);
bool trn_place_by_coordinates(trn_importer *importer, trn_mosaic *mosaic, const trn_mosaic *map,
                              terrain_error *error);
/* Sorts the pieces into grids, the finest last. */
bool trn_find_grids(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error);

#endif
