/* The first pass over a layer: from the source into the spool, in the shapes that suit the source.
 */
#ifndef TRN_BAKE_INGEST_H
#define TRN_BAKE_INGEST_H

#include "bake/spooled_raster.h"

/* For the heights, also sets the range and the voids of the baker's map, and fits its backdrop if
 * that has a size. */
bool trn_ingest(trn_baker *baker, trn_layer layer, trn_coverage coverage, double work,
                trn_spooled_raster *raster, terrain_error *error);

#endif
