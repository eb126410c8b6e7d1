/* The index of format version 1: one extent for every tile. Nothing in it ties a tile to its map,
 * so each read is followed by a look at whether the file is still the one that was opened. */
#ifndef TRN_TILES_FLAT_INDEX_H
#define TRN_TILES_FLAT_INDEX_H

#include "tiles/map_file.h"

typedef struct trn_flat_index {
    const trn_reader *reader;
    const trn_map *map;
    /* The bytes that tell one map from another: the file's layout, and the checksums of its
     * description and of the tile that sums up all of its heights. */
    trn_extent telltales[3];
    uint64_t fingerprint;
} trn_flat_index;

/* Where a tile's extent lies in the file. */
uint64_t trn_flat_index_place(const trn_map *map, trn_tile_key key);

/* `reader` and `file` must outlive the index. */
bool trn_flat_index_open(trn_flat_index *index, const trn_reader *reader, const trn_map_file *file,
                         terrain_error *error);
/* `content` has failed if the tile's extent or frame is damaged. */
bool trn_flat_index_read(const trn_flat_index *index, trn_codec *codec, trn_tile_key key,
                         trn_unpacker *content, terrain_error *error);

#endif
