/* What a decoder holds, and the reader of each format fills. */
#ifndef TRN_IMPORT_FORMATS_DECODED_BLOCK_H
#define TRN_IMPORT_FORMATS_DECODED_BLOCK_H

#include "import/formats/tiff_file.h"
#include "import/gis.h"

/* The block of one plane that was decoded last, and the open file that it came from. */
typedef struct trn_decoded_block {
    trn_sample_layout layout; /* A PNG shows its transparency only once it is decoded. */
    int32_t plane, left, top;
    bool valid;
    bool absent; /* A sparse file leaves this block out. */
    uint8_t *bytes;

    trn_source_file raw;
    trn_tiff_file tiff;
    int32_t next_row; /* Of a TIFF strip that is decoded row by row; -1 if not begun. */
    trn_gis_dataset *dataset;
} trn_decoded_block;

/* Start with `hooks` and `raster` set and all else zero. Must stay in place until it is closed. */
typedef struct trn_block_decoder {
    const terrain_hooks *hooks;
    const trn_source_raster *raster;
    trn_decoded_block planes[4];
} trn_block_decoder;

/* The part of the block that lies inside the image. */
static inline terrain_rect trn_block_rect(const trn_decoded_block *block)
{
    const trn_sample_layout *layout = &block->layout;
    return (terrain_rect){block->left, block->top,
                          trn_lesser(layout->block_width, layout->width - block->left),
                          trn_lesser(layout->block_height, layout->height - block->top)};
}

#endif
