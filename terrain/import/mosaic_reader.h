/* Reads rectangles of a mosaic, from any number of threads. */
#ifndef TRN_IMPORT_MOSAIC_READER_H
#define TRN_IMPORT_MOSAIC_READER_H

#include "import/decoder_pool.h"

typedef struct trn_mosaic_reader {
    const trn_mosaic *mosaic;
    /* What suits the files, as terrain_bake_desc has it. */
    int32_t block_width, block_height;
    bool sequential;

    /* If set, hears what each read of a piece has found, on that read's thread. */
    void (*observe)(void *user, const trn_mosaic_piece *piece, const trn_sample_findings *findings);
    void *observer;
    trn_decoder_pool pool;
} trn_mosaic_reader;

trn_mosaic_reader *trn_mosaic_reader_create(const terrain_hooks *hooks, const trn_mosaic *mosaic,
                                            terrain_error *error);
/* `reader` may be NULL. */
void trn_mosaic_reader_destroy(trn_mosaic_reader *reader);

/* Gives NaN for voids. Reads the piece `only`, or all of them if that is NULL. */
bool trn_mosaic_read(trn_mosaic_reader *reader, const trn_mosaic_piece *only, terrain_rect rect,
                     float *values, terrain_error *error);

#endif
