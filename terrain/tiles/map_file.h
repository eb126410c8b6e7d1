/* The preamble and description of a .terrain file. See docs/file-format.md. */
#ifndef TRN_TILES_MAP_FILE_H
#define TRN_TILES_MAP_FILE_H

#include "base/reader.h"
#include "tiles/backdrop.h"
#include "tiles/zstd_frame.h"

enum {
    TRN_FORMAT_VERSION = 2,
    TRN_PREAMBLE_BYTES = 24,
    TRN_EXTENT_BYTES = 12,
    TRN_CHECKSUM_BYTES = 4,
    TRN_LINK_BYTES = TRN_EXTENT_BYTES + TRN_CHECKSUM_BYTES
};

/* Where a frame lies. A length of 0 means that there is none. */
typedef struct trn_extent {
    uint64_t offset;
    uint32_t length;
} trn_extent;

/* An extent, and the checksum that the frame there must end with. */
typedef struct trn_frame_link {
    trn_extent extent;
    uint32_t checksum;
} trn_frame_link;

/* What to read next on the way to a tile: its own frame, or a part of the index that is not kept.
 */
typedef struct trn_next_read {
    trn_frame_link link; /* Version 1 has no checksum for it. */
    bool is_index;
    int32_t tier; /* Of a page of the index. */
} trn_next_read;

/* What opening a file reads. */
typedef struct trn_map_file {
    uint32_t version;
    trn_extent description;
    trn_map map;
    trn_frame_link roots[TRN_LAYER_COUNT]; /* The top page of each layer's index. From version 2, */
    trn_backdrop backdrop;                 /* as this is. */
} trn_map_file;

void trn_pack_extent(trn_packer *packer, trn_extent extent);
trn_extent trn_unpack_extent(trn_unpacker *unpacker);
void trn_pack_link(trn_packer *packer, trn_frame_link link);
trn_frame_link trn_unpack_link(trn_unpacker *unpacker);
/* Of a whole frame. */
uint32_t trn_frame_checksum(const uint8_t *frame, size_t length);

void trn_pack_preamble(trn_packer *packer, uint32_t version, trn_extent description);
void trn_pack_description(trn_packer *packer, trn_raster_work *work, const trn_map_file *file);

/* Reads and checks the preamble and description. The map's coordinate system lies in the codec. */
bool trn_read_description(trn_reader *reader, trn_codec *codec, trn_map_file *file,
                          terrain_error *error);

/* Whether an extent lies in the file, and has the length of a frame. */
bool trn_extent_fits(const trn_reader *reader, trn_extent extent);
/* The result has failed unless `frame`, which may be NULL, is the one that was linked. */
trn_unpacker trn_unpack_linked(trn_codec *codec, trn_frame_link link, const uint8_t *frame);

#endif
