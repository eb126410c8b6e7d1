/* A store gives tiles by key, from a .terrain file, an array or a callback. */
#ifndef TRN_TILES_STORE_H
#define TRN_TILES_STORE_H

#include <terrain/source.h>

#include "base/host.h"
#include "tiles/tile.h"

typedef struct trn_layer_info {
    int32_t width, height;
    int32_t levels;      /* From trn_level_count; 0 if the map lacks the layer. */
    double placement[6]; /* As in terrain_image, with the default worked out. */
} trn_layer_info;

typedef struct trn_map {
    trn_layer_info layers[TRN_LAYER_COUNT];
    double spacing_x, spacing_z;
    float min_height, max_height; /* Of the samples that are not void. */
    uint64_t voids;
    /* If false, blocks above level 0 are estimates, and need not bound their children. */
    bool exact;
    bool georeferenced;
    terrain_georeference georeference;
} trn_map;

typedef struct trn_store trn_store;

trn_store *trn_store_open_file(const trn_host *host, const char *path, terrain_error *error);
/* Takes over `reader`, even if it fails. With `streamed`, the heights come from that source's
 * callback, and only the images from the reader, which is closed if there are none. */
struct trn_reader;
struct trn_source;
trn_store *trn_store_open(const trn_host *host, struct trn_reader *reader,
                          const struct trn_source *streamed, terrain_error *error);
void trn_store_close(trn_store *store);

const trn_map *trn_store_map(const trn_store *store);

/* Buffers and decoder state for one read at a time, so that reads allocate nothing. */
typedef struct trn_store_scratch trn_store_scratch;
trn_store_scratch *trn_store_scratch_create(const trn_store *store, terrain_error *error);
void trn_store_scratch_destroy(trn_store_scratch *scratch);

/* Safe from several threads, each with its own scratch. May wait for storage. */
bool trn_store_read(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                    trn_tile *tile, terrain_error *error);

#endif
