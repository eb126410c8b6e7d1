/* A store gives tiles by key, from a .terrain file, an array or a callback. */
#ifndef TRN_TILES_STORE_H
#define TRN_TILES_STORE_H

#include "tiles/map_info.h"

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
