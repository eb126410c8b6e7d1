/* The index of format version 1: one extent for every tile. It is read in blocks, which are kept in
 * memory of a fixed size. */
#ifndef TRN_TILES_FLAT_INDEX_H
#define TRN_TILES_FLAT_INDEX_H

#include "tiles/map_file.h"

/* Where a tile's extent lies in the file. */
uint64_t trn_flat_index_place(const trn_map *map, trn_tile_key key);

typedef struct trn_flat_index trn_flat_index;

/* `reader` and `file` must outlive the index. */
trn_flat_index *trn_flat_index_create(const trn_reader *reader, const trn_map_file *file,
                                      terrain_error *error);
void trn_flat_index_destroy(trn_flat_index *index);

/* These are safe from several threads. */
trn_next_read trn_flat_index_locate(trn_flat_index *index, trn_tile_key key);
void trn_flat_index_keep(trn_flat_index *index, trn_extent block, const uint8_t *bytes);
/* A block has no checksum, so one that has led to a damaged tile is read again. */
void trn_flat_index_doubt(trn_flat_index *index, trn_tile_key key);

#endif
