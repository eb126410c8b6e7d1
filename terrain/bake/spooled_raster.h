/* A raster of any size in a bake's spool: written once, in rectangles, and read in any others.
 * It is kept as small compressed pieces, whose index is in the spool too. What was never written
 * reads as voids, or as transparent pixels. */
#ifndef TRN_BAKE_SPOOLED_RASTER_H
#define TRN_BAKE_SPOOLED_RASTER_H

#include "bake/bake_pass.h"

enum {
    TRN_PIECE_SIDE = 64,
    TRN_SPOOL_BATCH_FRAMES = 4 /* The batch that writing needs. */
};

/* One side of a raster. Pieces start afresh at each multiple of `span`. */
typedef struct trn_spool_axis {
    int32_t samples, span;
} trn_spool_axis;

/* A sample is 4 bytes: a float, or a pixel. */
typedef struct trn_spooled_raster {
    trn_spool_axis x, z;
    bool pixels;
    trn_cell_set spans; /* Those that may be written. */
    uint64_t index;
} trn_spooled_raster;

/* Completes a raster that has its axes and `pixels`, with room for the spans within `margin` of the
 * coverage. One of its samples is 2^shift of the coverage's. */
bool trn_spooled_create(trn_baker *baker, trn_spooled_raster *raster, trn_coverage coverage,
                        int32_t shift, int32_t margin, terrain_error *error);
/* The bits of a sample that holds nothing. */
uint32_t trn_spooled_blank(const trn_spooled_raster *raster);
terrain_rect trn_spooled_bounds(const trn_spooled_raster *raster);
/* The rectangle of one span each way. */
terrain_rect trn_spooled_span(const trn_spooled_raster *raster, int32_t x, int32_t z);

/* Writes `part`, which is whole spans, from `samples`, which hold all of `held` row by row. */
bool trn_spooled_write(const trn_spooled_raster *raster, trn_bake_worker *worker, terrain_rect part,
                       terrain_rect held, const uint8_t *samples, terrain_error *error);
/* `rect` lies inside the raster. */
bool trn_spooled_read(const trn_spooled_raster *raster, trn_bake_worker *worker, terrain_rect rect,
                      uint8_t *samples, terrain_error *error);

#endif
