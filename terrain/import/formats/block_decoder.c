#include "import/formats/block_decoder.h"

#include "import/formats/format_readers.h"

static void close_block(const terrain_hooks *hooks, trn_decoded_block *block)
{
    trn_tiff_close(&block->tiff);
    trn_source_close(&block->raw);
    if (block->dataset)
        trn_gis_close_dataset(block->dataset);
    trn_import_free(hooks, block->bytes);
    *block = (trn_decoded_block){.valid = false};
}

void trn_decoder_close(trn_block_decoder *decoder)
{
    for (size_t i = 0; i < IMPORT_COUNT(decoder->planes); i++)
        close_block(decoder->hooks, &decoder->planes[i]);
}

static bool load_block(const trn_block_decoder *decoder, trn_decoded_block *block,
                       terrain_error *error)
{
    const trn_source_raster *raster = decoder->raster;
    if (raster->library == TRN_DECODED_BY_STB)
        return trn_png_load(decoder, block, error);
    if (!block->bytes)
        block->bytes =
            IMPORT_NEW(decoder->hooks, uint8_t, (size_t)trn_block_bytes(&block->layout), error);
    if (!block->bytes)
        return false;
    const terrain_rect rect = trn_block_rect(block);
    if (raster->library == TRN_DECODED_BY_TINYEXR)
        return trn_exr_load(decoder, block, error);
    if (raster->library == TRN_DECODED_AS_POINTS)
        return trn_points_load(decoder, block, error);
    if (raster->library == TRN_DECODED_BY_GDAL)
        return trn_gis_decode(raster, &block->dataset, rect, block->bytes, error);

    const uint64_t row_bytes = trn_row_bytes(&block->layout);
    const size_t bytes = (size_t)(row_bytes * (uint64_t)rect.height);
    const bool loaded = raster->library == TRN_DECODED_BY_LIBTIFF
                            ? trn_tiff_load(decoder, block, error)
                            : (block->raw.path ||
                               trn_source_open(&block->raw, decoder->hooks, raster->path, error)) &&
                                  trn_source_read(&block->raw, row_bytes * (uint64_t)rect.row,
                                                  block->bytes, bytes, error);
    if (loaded && block->layout.swapped && !block->absent)
        trn_swap_samples(&block->layout, block->bytes, bytes);
    return loaded;
}

bool trn_decoder_read(trn_block_decoder *decoder, int32_t band, trn_sample_run run, double *values,
                      terrain_error *error)
{
    const trn_sample_layout *layout = &decoder->raster->layout;
    const int32_t plane = layout->planar ? band : 0;
    /* The planes in use at once are the first three, or any one, and the fourth or alpha. */
    const bool alpha = plane == 3 || (plane > 0 && band == layout->alpha_band);
    trn_decoded_block *block = &decoder->planes[alpha ? 3 : plane % 3];
    if (!block->valid || block->plane != plane) {
        close_block(decoder->hooks, block);
        *block = (trn_decoded_block){.layout = *layout, .plane = plane, .next_row = -1};
    }
    const int32_t left = run.column - run.column % layout->block_width;
    const int32_t top = run.row - run.row % layout->block_height;
    if (!block->valid || left != block->left || top != block->top) {
        block->left = left;
        block->top = top;
        block->valid = load_block(decoder, block, error);
    }
    if (!block->valid)
        return false;
    for (int32_t i = 0; block->absent && i < run.count; i++)
        values[i] = decoder->raster->has_nodata ? NAN : 0;
    if (!block->absent)
        trn_decode_samples(&block->layout,
                           block->bytes + trn_row_bytes(&block->layout) * (size_t)(run.row - top),
                           band, run.column - left, run.count, values);
    return true;
}

bool trn_decoder_coverage(trn_block_decoder *decoder, trn_sample_run run, double *coverage,
                          bool *opaque, terrain_error *error)
{
    const trn_sample_layout *layout = decoder->raster->library == TRN_DECODED_BY_STB
                                          ? &decoder->planes[0].layout
                                          : &decoder->raster->layout;
    *opaque = layout->alpha_band == 0;
    if (*opaque)
        return true;
    if (!trn_decoder_read(decoder, layout->alpha_band, run, coverage, error))
        return false;
    double range[2];
    trn_code_range(layout, range);
    for (int32_t i = 0; i < run.count; i++)
        coverage[i] = layout->masked ? coverage[i] != 0 : fmin(fmax(coverage[i] / range[1], 0), 1);
    return true;
}
