/* Nothing in a tile of format version 1 ties it to its map, so each read is followed by a look at
 * whether the file is still the one that was opened. Hooks that finish later say so themselves. */
#ifndef TRN_TILES_OVERWRITE_GUARD_H
#define TRN_TILES_OVERWRITE_GUARD_H

#include "tiles/flat_index.h"

typedef struct trn_overwrite_guard trn_overwrite_guard;

/* `reader` must outlive the guard. The rest is safe from several threads. */
trn_overwrite_guard *trn_guard_create(const trn_reader *reader, const trn_map_file *file,
                                      terrain_error *error);
void trn_guard_destroy(trn_overwrite_guard *guard);

/* Call it after reading tiles: if the file is unchanged now, it was unchanged then. */
bool trn_guard_check_telltales(const trn_overwrite_guard *guard, terrain_error *error);

#endif
