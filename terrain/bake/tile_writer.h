/* Writes tiles to the output, and their links to the index. The index is filled in in the spool,
 * and follows the tiles when they are all written. */
#ifndef TRN_BAKE_TILE_WRITER_H
#define TRN_BAKE_TILE_WRITER_H

#include "bake/bake_pass.h"

/* Sets aside the pages for the tiles near `coverage`. */
bool trn_start_index(trn_baker *baker, trn_layer layer, trn_coverage coverage,
                     terrain_error *error);

bool trn_add_tile(trn_bake_worker *worker, trn_tile_key key, const trn_tile *tile,
                  terrain_error *error);
/* Writes what was added. It takes a turn, so that the file does not depend on which worker is
 * quickest. */
bool trn_write_tiles(trn_bake_worker *worker, terrain_error *error);

/* Also sets the file's roots. */
bool trn_write_index(trn_baker *baker, terrain_error *error);

#endif
