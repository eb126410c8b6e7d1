/* Reads a raster as the four channels of imagery or of a splat map. */
#ifndef TRN_IMPORT_PICTURE_CHANNELS_H
#define TRN_IMPORT_PICTURE_CHANNELS_H

#include "import/formats/block_decoder.h"

/* Writes a run's pixels to every `step`th group of four floats from `pixels`, as fractions of the
 * type's white, and skips its voids. `weights` weigh materials, so a channel that the file lacks is
 * 0, and a fourth one hides nothing. */
bool trn_picture_read(trn_block_decoder *decoder, bool weights, trn_sample_run run, float *pixels,
                      ptrdiff_t step, terrain_error *error);

#endif
