/* An import's files as one raster with north up. Files whose samples line up share a grid.
 * The finest grid becomes the mosaic's own and is copied; the others are resampled onto it. */
#ifndef TRN_IMPORT_MOSAIC_H
#define TRN_IMPORT_MOSAIC_H

#include "import/height_rule.h"

typedef enum trn_mosaic_content {
    TRN_MOSAIC_OF_HEIGHTS, /* One float a sample; the others have four. */
    TRN_MOSAIC_OF_COLOURS,
    TRN_MOSAIC_OF_WEIGHTS
} trn_mosaic_content;

typedef struct trn_mosaic_piece {
    trn_source_raster *raster;
    trn_height_rule rule;
    bool flip_columns, flip_rows; /* The file runs from the east, or from the south. */
    trn_sample_grid own;          /* Of its samples once they are flipped. */
    size_t grid;                  /* Its index among the mosaic's. */
    terrain_rect place;           /* On that grid. */
    terrain_rect footprint;       /* On the mosaic. */
} trn_mosaic_piece;

typedef struct trn_mosaic_grid {
    trn_sample_grid samples;
    double centre;    /* The longitude from which its own are counted, if it has any. */
    double cell_area; /* Square metres. */
    double sample_count;
    bool resampled;
    terrain_rect footprint;
} trn_mosaic_grid;

typedef struct trn_mosaic {
    trn_mosaic_content content;
    /* By grid, the coarsest first. Where they overlap, the last one with a sample gives it. */
    trn_mosaic_piece *pieces;
    size_t count;
    trn_mosaic_grid *grids;
    size_t grid_count;

    int32_t width, height;
    bool placed;
    trn_sample_grid samples;
    double centre;
    double spacing[2]; /* Metres; of heights only. */
} trn_mosaic;

/* Writes the piece's samples into a window on its grid, and leaves the rest alone. */
bool trn_piece_read(const trn_mosaic *mosaic, const trn_mosaic_piece *piece,
                    trn_block_decoder *decoder, const trn_sample_window *window,
                    trn_sample_findings *findings, terrain_error *error);
/* Where a rectangle of the piece's file lies on its grid. */
terrain_rect trn_piece_to_grid(const trn_mosaic_piece *piece, terrain_rect in_file);

static inline int32_t trn_mosaic_channels(const trn_mosaic *mosaic)
{
    return mosaic->content == TRN_MOSAIC_OF_HEIGHTS ? 1 : 4;
}

static inline terrain_rect trn_mosaic_rect(const trn_mosaic *mosaic)
{
    return (terrain_rect){0, 0, mosaic->width, mosaic->height};
}

static inline trn_plane_point trn_rect_middle(terrain_rect rect)
{
    return trn_rect_lattice_point(rect, 3, 4);
}

#endif
