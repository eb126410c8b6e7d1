/* The ground of a sparse map, far from its data: a bilinear surface over a few thousand nodes.
 * Tiles that hold nothing else are not stored, but made from it. */
#ifndef TRN_TILES_BACKDROP_H
#define TRN_TILES_BACKDROP_H

#include "tiles/map_info.h"

enum {
    TRN_BACKDROP_SIDE = 65,
    TRN_BACKDROP_NODES = TRN_BACKDROP_SIDE * TRN_BACKDROP_SIDE
};

typedef struct trn_backdrop {
    int32_t across, down;            /* Nodes; 0 in a map that stores every tile. */
    int32_t shift;                   /* Node (i, j) lies on sample (i << shift, j << shift). */
    bool holes;                      /* All of it is a hole. */
    float nodes[TRN_BACKDROP_NODES]; /* Row by row. */
} trn_backdrop;

/* Sets `across`, `down` and `shift`, so that the nodes reach past the map's last sample. */
void trn_size_backdrop(trn_backdrop *backdrop, const trn_layer_info *layer);
float trn_backdrop_height(const trn_backdrop *backdrop, int32_t column, int32_t row);
/* Above level 0, the blocks' error and bulge are bounds that need not be tight. */
void trn_backdrop_tile(const trn_backdrop *backdrop, const trn_layer_info *layer, trn_tile_key key,
                       trn_height_tile *tile);

#endif
