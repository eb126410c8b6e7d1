#include "import/mosaic.h"

#include "import/picture_channels.h"

static terrain_rect flip(const trn_mosaic_piece *piece, terrain_rect rect)
{
    if (piece->flip_columns)
        rect.column = piece->place.width - rect.column - rect.width;
    if (piece->flip_rows)
        rect.row = piece->place.height - rect.row - rect.height;
    return rect;
}

terrain_rect trn_piece_to_grid(const trn_mosaic_piece *piece, terrain_rect in_file)
{
    return trn_rect_moved(flip(piece, in_file), piece->place.column, piece->place.row);
}

bool trn_piece_read(const trn_mosaic *mosaic, const trn_mosaic_piece *piece,
                    trn_block_decoder *decoder, const trn_sample_window *window,
                    trn_sample_findings *findings, terrain_error *error)
{
    const trn_source_raster *raster = piece->raster;
    const terrain_rect wanted =
        flip(piece, trn_rect_moved(window->rect, -piece->place.column, -piece->place.row));
    const ptrdiff_t step = piece->flip_columns ? -1 : 1;
    for (size_t area = 0; area < raster->area_count || area == 0; area++) {
        const terrain_rect part = trn_rect_common(
            wanted, raster->area_count > 0 ? raster->areas[area] : trn_raster_rect(raster));
        for (trn_sample_run run = {0};
             part.width > 0 && trn_next_run(&raster->layout, part, &run);) {
            const terrain_rect at =
                trn_piece_to_grid(piece, (terrain_rect){run.column, run.row, 1, 1});
            float *first =
                window->values + ((size_t)(at.row - window->rect.row) * window->row_samples +
                                  (size_t)(at.column - window->rect.column)) *
                                     (size_t)window->channels;
            if (mosaic->content == TRN_MOSAIC_OF_HEIGHTS
                    ? !trn_heights_read(decoder, &piece->rule, run, first, step, findings, error)
                    : !trn_picture_read(decoder, mosaic->content == TRN_MOSAIC_OF_WEIGHTS, run,
                                        first, step, error))
                return false;
        }
    }
    return true;
}
