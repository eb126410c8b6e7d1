/* Reads a raster's samples as numbers, keeping the last block of each plane. A decoder serves one
 * thread at a time, and opens its file when it is first needed. */
#ifndef TRN_IMPORT_FORMATS_BLOCK_DECODER_H
#define TRN_IMPORT_FORMATS_BLOCK_DECODER_H

#include "import/formats/decoded_block.h"

/* It can be used again afterwards. */
void trn_decoder_close(trn_block_decoder *decoder);

/* `band` counts from 0. An absent block holds the raster's nodata, given as NaN, or else 0. */
bool trn_decoder_read(trn_block_decoder *decoder, int32_t band, trn_sample_run run, double *values,
                      terrain_error *error);
/* Reads the alpha band, scaled to 0..1, or sets `*opaque` if there is none. Call it after
 * trn_decoder_read. */
bool trn_decoder_coverage(trn_block_decoder *decoder, trn_sample_run run, double *coverage,
                          bool *opaque, terrain_error *error);

#endif
