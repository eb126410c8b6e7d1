/* Lossless coding of small rasters as planes of residuals, which zstd then compresses well. */
#ifndef TRN_TILES_RESIDUALS_H
#define TRN_TILES_RESIDUALS_H

#include "tiles/bytes.h"
#include "tiles/tile.h"

/* A raster is at most TRN_TILE_SIDE each way, and packs into 7 bytes and 4 bytes a sample. */
typedef struct trn_raster_work {
    uint32_t codes[TRN_TILE_SAMPLES], residuals[TRN_TILE_SAMPLES];
} trn_raster_work;

/* Keeps every bit of any float. */
void trn_pack_floats(trn_packer *packer, trn_raster_work *work, const float *values, int32_t width,
                     int32_t height);
bool trn_unpack_floats(trn_unpacker *unpacker, trn_raster_work *work, float *values, int32_t width,
                       int32_t height);

/* With `colour`, red and blue are coded as differences from green. */
void trn_pack_pixels(trn_packer *packer, const uint8_t *rgba, int32_t width, int32_t height,
                     bool colour);
bool trn_unpack_pixels(trn_unpacker *unpacker, uint8_t *rgba, int32_t width, int32_t height,
                       bool colour);

#endif
