/* What fine edits come to at points of their lattice. A point gets the same bits whatever grid it
 * is asked for in, which is what keeps seams closed. */
#ifndef TRN_STREAM_FINE_SAMPLES_H
#define TRN_STREAM_FINE_SAMPLES_H

#include "stream/fine_tree.h"

enum {
    TRN_PAINT_SLOTS = 4,
    TRN_PAINT_LAYERS = 32,
    TRN_FULL_DENSITY = 256
};

/* Points 1 << shift apart, from (x, z). Those beyond the map repeat its rim. */
typedef struct trn_fine_grid {
    int64_t x, z;
    int32_t shift;
    int32_t columns, rows; /* At most TRN_MAX_FINE_GRID. */
} trn_fine_grid;

/* The edited height is keep * height + add, as the map stores heights. */
typedef struct trn_fine_height {
    float keep, add;
} trn_fine_height;

/* Bytes as in the channels of these names. Zeroed, it is no paint. */
typedef struct trn_fine_paint {
    uint8_t layers[TRN_PAINT_SLOTS], weights[TRN_PAINT_SLOTS];
    uint8_t tint[3];
    uint8_t quiet; /* The share of 255 that is taken from the relief. */
} trn_fine_paint;

static inline trn_fine_paint trn_paint_of_words(uint32_t layers, uint32_t weights, uint32_t tint)
{
    trn_fine_paint paint = {.tint = {(uint8_t)tint, (uint8_t)(tint >> 8), (uint8_t)(tint >> 16)}};
    for (int slot = 0; slot < TRN_PAINT_SLOTS; slot++) {
        paint.layers[slot] = (uint8_t)(layers >> 8 * slot);
        paint.weights[slot] = (uint8_t)(weights >> 8 * slot);
    }
    return paint;
}

/* Arrays to fill, row by row. Each is optional. */
typedef struct trn_fine_outputs {
    trn_fine_height *heights;
    uint8_t *holes;
    trn_fine_paint *paint;
    float *plant_density;
    uint32_t without_shape; /* The id of one to leave out, or 0. */
} trn_fine_outputs;

/* Returns false if no edit of those kinds is near, so that all is as the map has it. */
bool trn_sample_fine(const trn_fine_tree *tree, trn_fine_grid grid,
                     const trn_fine_outputs *outputs);

/* Covers a share from 0 to 1 with a layer, in place of the weakest if there is no free slot. Layer
 * 0 only uncovers. */
void trn_paint_over(trn_fine_paint *paint, int32_t layer, double share);

/* Bounds the edits at some points. It may take in others of the same pages or pieces. */
trn_fine_summary trn_survey_fine(const trn_fine_tree *tree, trn_fine_rect rect);

/* Calls `visit` for pieces of shapes that may reach `rect`: for all of them if `shift` is under
 * TRN_PLOT_SHIFT, and else for one in each square of 1 << shift points that has any. */
typedef void (*trn_piece_fn)(void *user, const trn_shape_span *span, int32_t piece);
void trn_visit_pieces(const trn_fine_tree *tree, trn_fine_rect rect, int32_t shift,
                      trn_piece_fn visit, void *user);

#endif
