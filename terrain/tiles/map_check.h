/* What every map must satisfy, whether a program or a file describes it. */
#ifndef TRN_TILES_MAP_CHECK_H
#define TRN_TILES_MAP_CHECK_H

#include "tiles/map_info.h"

/* Also counts each layer's levels. `name` starts the message, and `code` is for faults that are not
 * a matter of limits. An image layer of 0 x 0 is absent. */
bool trn_check_map(trn_map *map, const char *name, terrain_code code, terrain_error *error);

/* For messages. */
const char *trn_layer_name(trn_layer layer);

#endif
