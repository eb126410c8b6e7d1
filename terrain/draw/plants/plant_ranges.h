/* How far from the eye a kind has each of its forms. Everything follows from sizes on screen. */
#ifndef TRN_DRAW_PLANTS_PLANT_RANGES_H
#define TRN_DRAW_PLANTS_PLANT_RANGES_H

#include "draw/plants/plant_art.h"
#include "scatter/plant_kinds.h"

/* Metres along a tile of blades, and a cell of their ground at level 0. */
#define TRN_GRASS_TILE 4.0F
/* A level of detail blends into the next over this share of its distance. */
#define TRN_LEVEL_BLEND 0.12F

typedef struct trn_plant_ranges {
    /* Beyond `thinning` metres, a share (thinning / distance)^2 of the plants are kept, which keeps
     * their density on screen steady. They have all gone at `reach`. */
    float thinning, reach;
    float split; /* A cell of level L gives way to its children within split * 2^L. */
    float exact; /* Cells within this have relief, and the finest tiles. */
    /* At a scale of 1: where impostors start, and the radius of a ball round the root that holds
     * the plant. */
    float impostors, radius;
} trn_plant_ranges;

/* Metres along a cell of level 0. */
double trn_cell_side_for(const trn_plant_kind *kind, bool blades, int32_t memory_mb);
/* `art` may be NULL, and `given` says that it is the host's. `focal` is in pixels, times the detail
 * that is wanted, and `afforded` is the share of the reach that memory and quality allow. */
trn_plant_ranges trn_ranges_for(const trn_plant_kind *kind, bool blades, const trn_plant_art *art,
                                bool given, float focal, float afforded, int32_t memory_mb);

static inline float trn_kept_at(const trn_plant_ranges *ranges, float distance)
{
    return ranges->thinning * ranges->thinning / trn_maxf(distance * distance, 1e-6F);
}

/* A plant shrinks away before it is thinned out. No rank above `limit` shows. */
static inline float trn_growth_at(const trn_plant_ranges *ranges, float distance, float rank,
                                  float limit)
{
    const float kept = trn_minf(trn_kept_at(ranges, distance), limit);
    return (float)(trn_fclamp(5 - 5 * rank / kept, 0, 1) *
                   trn_fclamp(3 - 3 * distance / ranges->reach, 0, 1));
}

#endif
