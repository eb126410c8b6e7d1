/* Finds one kind's plants in an area. */
#ifndef TRN_SCATTER_SCATTERING_H
#define TRN_SCATTER_SCATTERING_H

#include "scatter/habitat.h"

typedef struct trn_scatter_request {
    int32_t kind;      /* From 1. */
    terrain_area area; /* Finite. Its far edges are left out. */
    /* Only those with a rank below this, which is at most 1. The cost is in proportion. */
    float rank_limit;
    /* For what is far away: no tile is asked for, and relief is left out. Where the finest tiles
     * are resident anyway, the plants are the same but for their y. */
    bool rough;
    terrain_wait wait;
} trn_scatter_request;

/* Scattering adds to `count`, and writes those that there is room for. */
typedef struct trn_plant_list {
    terrain_plant *plants;
    size_t capacity, count;
} trn_plant_list;

/* The parts of a world that it reads, which stay as they are only while the reader holds on. */
typedef struct trn_scatter_world {
    const trn_plant_kinds *kinds;
    trn_material_inputs materials; /* With no pictures, relief is left out. */
    const uint64_t *values_revision, *picture_revisions;
} trn_scatter_world;

/* Keeps the worst answer that it meets in `*answer`. Returns false, part way, if the settings
 * changed while the reader waited or paused. */
bool trn_scatter(trn_ground_reader *reader, const trn_scatter_world *world,
                 const trn_scatter_request *request, trn_plant_list *list, terrain_answer *answer);

/* The plants a square metre to expect at a point, as a share of the kind's density. `footprint` is
 * the metres that the answer stands for. */
float trn_abundance_at(trn_ground_reader *reader, const trn_scatter_world *world, int32_t kind,
                       double x, double z, float footprint);

#endif
