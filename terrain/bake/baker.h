/* A whole bake: each layer's tiles, then the index, then the description. */
#ifndef TRN_BAKE_BAKER_H
#define TRN_BAKE_BAKER_H

#include "bake/bake_state.h"

/* Needs the host, the source, the file's map and the output. Destroys the spool, which is NULL if
 * making it failed. With no number of workers, it takes as many as the map is worth. */
bool trn_run_baker(trn_baker *baker, terrain_error *error);
/* terrain_bake with the number of workers given; 0 for the usual. */
bool trn_bake_file(const terrain_bake_desc *desc, int32_t workers, terrain_error *error);

#endif
