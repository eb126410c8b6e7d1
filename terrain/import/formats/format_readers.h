/* The formats whose samples are decoded without GDAL. Each has a call that reads its header into a
 * raster, and one that fills a block's `bytes` for its `left` and `top`. */
#ifndef TRN_IMPORT_FORMATS_FORMAT_READERS_H
#define TRN_IMPORT_FORMATS_FORMAT_READERS_H

#include "import/formats/decoded_block.h"

/* Leaves a TIFF with a mask or with unusual samples to GDAL. */
bool trn_tiff_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error);
/* Completes a layout whose size and sample type are known, and checks that the file could hold
 * every block that it claims. */
bool trn_tiff_plan_blocks(const trn_tiff_file *tiff, trn_source_raster *raster,
                          terrain_error *error);
bool trn_tiff_load(const trn_block_decoder *decoder, trn_decoded_block *block,
                   terrain_error *error);
/* Fills the block with `bytes` of deflated tile or strip `index`. */
bool trn_tiff_inflate(trn_decoded_block *block, uint32_t index, size_t bytes, terrain_error *error);
/* Verifies the checksums of a TIFF that is not read by trn_tiff_inflate. */
bool trn_tiff_check_blocks(trn_importer *importer, const char *path, terrain_error *error);

bool trn_png_describe(const trn_source_file *file, trn_source_raster *raster, terrain_error *error);
bool trn_png_load(const trn_block_decoder *decoder, trn_decoded_block *block, terrain_error *error);
bool trn_png_check(trn_importer *importer, const trn_source_file *file, terrain_error *error);

bool trn_exr_describe(const terrain_hooks *hooks, trn_source_raster *raster, terrain_error *error);
bool trn_exr_load(const trn_block_decoder *decoder, trn_decoded_block *block, terrain_error *error);

/* Leaves to GDAL a text that is no list of points. */
bool trn_points_describe(trn_importer *importer, const trn_source_file *file,
                         trn_source_raster *raster, terrain_error *error);
bool trn_points_load(const trn_block_decoder *decoder, trn_decoded_block *block,
                     terrain_error *error);

/* GDAL decodes these, but lets faults pass. */
bool trn_text_grid_check(trn_importer *importer, const trn_source_file *file, terrain_error *error);

bool trn_raw_describe(trn_importer *importer, const trn_source_file *file,
                      trn_source_raster *raster, terrain_error *error);
bool trn_hgt_describe(trn_importer *importer, uint64_t length, trn_source_raster *raster,
                      terrain_error *error);

#endif
