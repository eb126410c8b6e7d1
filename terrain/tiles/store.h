/* A store gives tiles by key, from a .terrain file, an array or a callback. */
#ifndef TRN_TILES_STORE_H
#define TRN_TILES_STORE_H

#include "tiles/map_file.h"

typedef struct trn_store trn_store;

trn_store *trn_store_open_file(const trn_host *host, const char *path, terrain_error *error);
/* Takes over `reader`, even if it fails. With `streamed`, the heights come from that source's
 * callback, and only the images from the reader, which is closed if there are none. */
struct trn_source;
trn_store *trn_store_open(const trn_host *host, trn_reader *reader,
                          const struct trn_source *streamed, terrain_error *error);
void trn_store_close(trn_store *store);

typedef enum trn_store_state {
    TRN_STORE_WAITING, /* Only if it `defers`, for a read that finishes later. */
    TRN_STORE_OPEN,
    TRN_STORE_FAILED
} trn_store_state;

/* Opens a file in steps: begin, advance while it is waiting, and end once the coarsest tile has
 * been read. Until then, the bytes that opening has read are kept. */
trn_store *trn_store_begin(const trn_host *host, const char *path, bool defers,
                           terrain_error *error);
trn_store_state trn_store_advance(trn_store *store, terrain_error *error);
void trn_store_end_opening(trn_store *store);

const trn_map *trn_store_map(const trn_store *store);
const trn_reader *trn_store_reader(const trn_store *store);

/* Buffers and decoder state for one read at a time, so that reads allocate nothing. */
typedef struct trn_store_scratch trn_store_scratch;
trn_store_scratch *trn_store_scratch_create(const trn_store *store, terrain_error *error);
void trn_store_scratch_destroy(trn_store_scratch *scratch);

/* Safe from several threads, each with its own scratch. May wait for storage. */
bool trn_store_read(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                    trn_tile *tile, terrain_error *error);

/* The steps of trn_store_read, for a caller that has many under way. Locate the tile, and read what
 * that names if it must be read. If it is a part of the index, keep it and start again; else decode
 * it. `bytes` and `frame` are NULL where there was nothing to read. */
trn_next_read trn_store_locate(const trn_store *store, trn_tile_key key);
bool trn_store_must_read(const trn_store *store, trn_next_read next);
/* Waits for storage. The extent may be widened to several tiles. */
bool trn_store_read_bytes(const trn_store *store, trn_next_read what, uint8_t *bytes,
                          terrain_error *error);
bool trn_store_keep_index(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                          trn_next_read part, const uint8_t *bytes, terrain_error *error);
bool trn_store_decode(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                      trn_frame_link link, const uint8_t *frame, trn_tile *tile,
                      terrain_error *error);

#endif
