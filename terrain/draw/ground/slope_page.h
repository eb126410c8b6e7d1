/* Turns a tile of heights into the page that shading reads. */
#ifndef TRN_DRAW_GROUND_SLOPE_PAGE_H
#define TRN_DRAW_GROUND_SLOPE_PAGE_H

#include "tiles/store.h"

typedef struct trn_slope_page {
    uint16_t slopes[TRN_IMAGE_SIDE][2 * TRN_IMAGE_SIDE]; /* Half floats: along x, along z. */
    /* From 1 in a gully through 128 to 255 on a ridge; 0 in a hole. */
    uint8_t curvatures[TRN_IMAGE_SIDE][TRN_IMAGE_SIDE];
} trn_slope_page;

/* Central differences, which reach into the tile's border and so agree with the next tile's. */
void trn_make_slope_rows(const trn_map *map, trn_tile_key key, const trn_height_tile *tile,
                         int32_t first, int32_t end, trn_slope_page *page);

#endif
