/* A bake in progress, and the passes that it is made of.
 *
 * The source is read once, into a compressed spool. The passes that follow read the spool back in
 * windows of a fixed size, so that memory does not depend on the map or on the source's layout. */
#ifndef TRN_BAKE_BAKER_H
#define TRN_BAKE_BAKER_H

#include <terrain/bake.h>

#include "bake/shared_bytes.h"
#include "tiles/checked_source.h"

typedef struct trn_baker {
    trn_host host;
    const trn_source *source;
    terrain_bake_desc desc; /* Only its progress and the shape of its reads count. */
    trn_map map;            /* The heights are baked unless they have no levels. */
    int32_t workers;
    trn_shared_bytes *output, *spool;
    double work_done, work_in_all; /* In samples. */
} trn_baker;

/* How many workers a source is worth. */
int32_t trn_worker_count(const trn_map *map);

/* Writes the whole file to the output, and destroys the spool, which is NULL if making it failed.
 */
bool trn_run_baker(trn_baker *baker, terrain_error *error);
/* terrain_bake with the number of workers given; 0 for the usual. */
bool trn_bake_file(const terrain_bake_desc *desc, int32_t workers, terrain_error *error);

bool trn_bake_heights(trn_baker *baker, terrain_error *error);
bool trn_bake_image(trn_baker *baker, trn_layer layer, terrain_error *error);

#endif
