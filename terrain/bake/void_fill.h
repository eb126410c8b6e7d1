/* Fills voids smoothly from their rims, however large they are, a window at a time. */
#ifndef TRN_BAKE_VOID_FILL_H
#define TRN_BAKE_VOID_FILL_H

#include "bake/spooled_raster.h"

enum {
    TRN_FILL_MARGIN = 12, /* One sample for each sweep of smoothing. */
    TRN_MAX_WINDOW = 545, /* A side, before the margins. */
    TRN_WINDOW_SIDE = TRN_MAX_WINDOW + 2 * TRN_FILL_MARGIN,
    TRN_WINDOW_SAMPLES = TRN_WINDOW_SIDE * TRN_WINDOW_SIDE
};

/* Part of a raster, row by row. */
typedef struct trn_height_window {
    terrain_rect rect;
    bool has_voids;
    float heights[TRN_WINDOW_SAMPLES];
    uint8_t voids[TRN_WINDOW_SAMPLES]; /* 0 or 1; only if it has any. */
    union {
        float guide[(TRN_WINDOW_SIDE / 2 + 3) * (TRN_WINDOW_SIDE / 2 + 3)];
        uint16_t spare[TRN_WINDOW_SAMPLES]; /* The caller's, once the window is read. */
    };
} trn_height_window;

typedef struct trn_fill_plan {
    trn_baker *baker;
    trn_coverage data;
    trn_coverage wanted; /* The fill is right within TRN_BACKDROP_DISTANCE of this, at least. */
} trn_fill_plan;

/* Makes the guide for a raster that has both heights and voids: their fill at half the size.
 * The raster is the map halved `shift` times. */
bool trn_make_guide(const trn_fill_plan *plan, const trn_spooled_raster *raster, int32_t shift,
                    double work, trn_spooled_raster *guide, terrain_error *error);

/* Reads at least the part of `rect` that is inside the raster, and marks its voids. With a guide it
 * fills them, each with the same bits in every window. */
bool trn_read_window(const trn_spooled_raster *raster, const trn_spooled_raster *guide,
                     trn_bake_worker *worker, terrain_rect rect, trn_height_window *window,
                     terrain_error *error);

#endif
