/* The contents of a tile's frame, as docs/file-format.md gives them. */
#ifndef TRN_TILES_TILE_CODEC_H
#define TRN_TILES_TILE_CODEC_H

#include "tiles/map_info.h"
#include "tiles/residuals.h"

void trn_pack_tile(trn_packer *packer, trn_raster_work *work, trn_tile_key key,
                   const trn_tile *tile);
/* False unless the bytes are this very tile, and every number in it is sane. */
bool trn_unpack_tile(trn_unpacker *unpacker, trn_raster_work *work, const trn_layer_info *layer,
                     trn_tile_key key, trn_tile *tile);

#endif
