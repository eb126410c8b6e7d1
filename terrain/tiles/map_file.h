/* The frame of a .terrain file: its preamble, index and description. See docs/file-format.md. */
#ifndef TRN_TILES_MAP_FILE_H
#define TRN_TILES_MAP_FILE_H

#include "base/reader.h"
#include "tiles/store.h"
#include "tiles/zstd_frame.h"

enum {
    TRN_FORMAT_VERSION = 1,
    TRN_PREAMBLE_BYTES = 24,
    TRN_EXTENT_BYTES = 12,
    TRN_MAX_SYSTEM_BYTES = 65535
};

/* Where a frame lies. */
typedef struct trn_extent {
    uint64_t offset;
    uint32_t length;
} trn_extent;

void trn_pack_extent(trn_packer *packer, trn_extent extent);
trn_extent trn_unpack_extent(trn_unpacker *unpacker);

/* Where a tile's extent lies in the file, and where the last one ends. */
uint64_t trn_index_place(const trn_map *map, trn_tile_key key);
uint64_t trn_index_end(const trn_map *map);

void trn_pack_preamble(trn_packer *packer, trn_extent description);
void trn_pack_description(trn_packer *packer, const trn_map *map);

/* Reads and checks the preamble and description. `map->georeference.system` lies in the codec. */
bool trn_read_description(const trn_reader *reader, trn_codec *codec, trn_map *map,
                          terrain_error *error);

#endif
