/* Breaks a tiling square into convex shards, and those into smaller ones. */
#ifndef TRN_MATERIAL_SHAPES_FRACTURE_H
#define TRN_MATERIAL_SHAPES_FRACTURE_H

#include "material/tiling_field.h"

enum {
    TRN_MAX_SHARD_CORNERS = 16
};

/* A line: the points whose product with the unit vector `outward` is `offset`. */
typedef struct trn_crack {
    trn_field_vector outward;
    float offset;
    float closure; /* Added to distances from the crack, so that more makes it fainter. */
} trn_crack;

typedef struct trn_shard {
    int32_t count; /* 0 if nothing is left of it. */
    trn_field_vector corners[TRN_MAX_SHARD_CORNERS];
    trn_crack edges[TRN_MAX_SHARD_CORNERS]; /* Each from that corner to the next. */
    /* Its face is a plane. */
    float height; /* At the field's origin. */
    trn_field_vector slope;
    float tone;
} trn_shard;

/* Voronoi cells round points that are scattered from a grid. */
typedef struct trn_cell_grid {
    int32_t columns, rows;
    float closure; /* Each crack's is from 0 to this. */
    uint32_t seed;
} trn_cell_grid;

/* `index` is less than columns * rows. */
trn_shard trn_shard_of_cell(const trn_cell_grid *grid, int32_t index);
trn_crack trn_crack_through(trn_field_vector point, trn_field_vector outward, float closure);
/* Leaves in `shard` what is inside the crack, and returns the rest. */
trn_shard trn_shard_split(trn_shard *shard, trn_crack crack);

typedef struct trn_shard_bounds {
    trn_field_vector low, high, middle;
} trn_shard_bounds;
trn_shard_bounds trn_bounds_of_shard(const trn_shard *shard);

/* Raises its face by up to `step` either way, and tilts it about its middle by up to `tilt`. */
void trn_shard_jostle(trn_shard *shard, uint32_t *random, float step, float tilt);
/* `inset` gets the distance from the nearest crack. */
void trn_shard_draw(const trn_shard *shard, trn_tiling_field *height, trn_tiling_field *tone,
                    trn_tiling_field *inset);

#endif
