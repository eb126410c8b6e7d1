/* The integer lattice on which every vertex lies. It continues below one sample. */
#ifndef TRN_LOD_VERTEX_LATTICE_H
#define TRN_LOD_VERTEX_LATTICE_H

#include "tiles/store.h"

enum {
    /* A patch is 4 x 4 cells, each 1 << shift lattice units wide. */
    TRN_PATCH_SHIFT = 2,
    TRN_PATCH_CELLS = 1 << TRN_PATCH_SHIFT,
    TRN_VERTEX_LATTICE_BITS = 30,
    TRN_MOST_FRACTION_BITS = 12
};

typedef struct trn_vertex_lattice {
    int32_t fraction_bits; /* One sample is 1 << fraction_bits units. */
    int32_t top_shift;
    int32_t last[2]; /* The map's last column and row. Coordinates clamp to them. */
    double unit[2];  /* Metres. */
} trn_vertex_lattice;

static inline trn_vertex_lattice trn_vertex_lattice_of(const trn_map *map)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const int32_t top = heights->levels - 1;
    const int32_t spare = TRN_VERTEX_LATTICE_BITS - (top + TRN_PATCH_SHIFT + 1);
    const int32_t bits = spare < TRN_MOST_FRACTION_BITS ? spare : TRN_MOST_FRACTION_BITS;
    return (trn_vertex_lattice){
        .fraction_bits = bits,
        .top_shift = top + bits,
        .last = {(heights->width - 1) << bits, (heights->height - 1) << bits},
        .unit = {map->spacing_x / (1 << bits), map->spacing_z / (1 << bits)},
    };
}

static inline int32_t trn_vertex_lattice_clamp(const trn_vertex_lattice *lattice, int axis,
                                               int32_t at)
{
    return at < lattice->last[axis] ? at : lattice->last[axis];
}

/* The tile that holds the patch at (x, z). Below one sample that is a tile of level 0. */
static inline trn_tile_key trn_vertex_lattice_tile(const trn_vertex_lattice *lattice, int32_t x,
                                                   int32_t z, int32_t shift)
{
    const int32_t held = shift > lattice->fraction_bits ? shift : lattice->fraction_bits;
    return (trn_tile_key){TRN_LAYER_HEIGHTS, held - lattice->fraction_bits,
                          x >> held >> TRN_TILE_SHIFT, z >> held >> TRN_TILE_SHIFT};
}

#endif
