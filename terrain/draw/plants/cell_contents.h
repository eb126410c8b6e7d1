/* Works out what one cell holds. It is done on a worker, and needs only the world. */
#ifndef TRN_DRAW_PLANTS_CELL_CONTENTS_H
#define TRN_DRAW_PLANTS_CELL_CONTENTS_H

#include "draw/plants/plant_record.h"

/* What a cell is made from, worst first. */
typedef enum trn_cell_grade {
    TRN_CELL_ROUGH,   /* Whatever tiles are resident. */
    TRN_CELL_FETCHED, /* The finest tiles. */
    TRN_CELL_EXACT    /* And the relief. */
} trn_cell_grade;

enum {
    TRN_GRASS_SITES = 8 /* Along a cell's side, from edge to edge. They fill one page. */
};

typedef struct trn_cell_order {
    int32_t kind, level;
    terrain_area area;
    bool blades;
    trn_cell_grade grade;
} trn_cell_order;

typedef struct trn_cell_page {
    uint32_t first_texel;
    float least_rank;
} trn_cell_page;

/* A cell of level L has the plants whose rank is under 4^-L, least first. A cell of blades has its
 * ground instead, and each texel is a site: its height and its density as floats, and its strongest
 * layer. The arrays are one block, at `texels`. */
typedef struct trn_cell_contents {
    trn_pool_texel *texels;
    uint64_t *ids;
    trn_cell_page *pages;
    int32_t count;
    float low, high; /* Of the ground. */
    bool estimated;  /* Some of the finest tiles were not there. */
    bool premature; /* Its tiles are on their way and may not be waited for, so nothing was made. */
} trn_cell_contents;

bool trn_make_cell_contents(terrain_world *world, const trn_cell_order *order,
                            trn_cell_contents *contents, terrain_error *error);

static inline int32_t trn_pages_for(int32_t texels)
{
    return (texels + TRN_POOL_PAGE - 1) / TRN_POOL_PAGE;
}

#endif
