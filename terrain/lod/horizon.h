/* Finds ground that nearer ground hides, while the tree is walked from front to back: a floating
 * horizon (Downs, Moller and Sequin, "Occlusion Horizons for Driving through Urban Scenery", 2001).
 *
 * A ray that starts above the ground and passes under a patch's lowest point has hit something on
 * the way, unless it fell through a hole. So this never changes a pixel.
 *
 * Sets of patches have a bit for each of a family's four. */
#ifndef TRN_LOD_HORIZON_H
#define TRN_LOD_HORIZON_H

#include "lod/family_boxes.h"

enum {
    TRN_HORIZON_COLUMNS = 448, /* The first and last stand for all that is off the screen. */
    /* Columns are taken in runs of this length, which most patches fit: a loop of varying length
     * costs more in mispredicted branches than in work. */
    TRN_HORIZON_RUN = 16
};

/* The columns of an upright screen in front of the eye. */
typedef struct trn_horizon {
    trn_lanes ahead[2], across[2]; /* From x and z to depth, and to columns at a depth of 1. */
    trn_lanes upwards;             /* From y to height on the screen at a depth of 1. */
    trn_lanes rounding; /* An allowance in that height, for this code and the rasteriser. */
    int16_t heights[TRN_HORIZON_COLUMNS + TRN_HORIZON_RUN]; /* Rays below are stopped. */
    /* The least value once a ray may have gone underground, and else the greatest. */
    int16_t ceilings[TRN_HORIZON_COLUMNS + TRN_HORIZON_RUN];
    bool pierced; /* Some ceiling is down. */
} trn_horizon;

/* Where a family's four patches lie on that screen. */
typedef struct trn_outlines {
    int32_t first[4], last[4]; /* Columns; all of them, if it is not wholly ahead of the eye. */
    int32_t top[4];            /* The patch is below this everywhere, */
    int32_t bottom[4];         /* and above this somewhere in each of its columns. */
} trn_outlines;

/* False unless everything within `clearance` of the eye is over the map and above the ground. */
bool trn_horizon_applies(const trn_patch_tree *tree, const trn_eye *eye, float clearance);
void trn_horizon_begin(trn_horizon *horizon, const trn_eye *eye);
void trn_horizon_outline(const trn_horizon *horizon, const trn_family_boxes *boxes,
                         trn_outlines *restrict outlines);

/* For patches with holes. Nothing behind them can hide anything. */
void trn_horizon_pierce(trn_horizon *horizon, const trn_outlines *outlines, unsigned patches);

/* Those of `patches` that may show. */
unsigned trn_horizon_shown(const trn_horizon *horizon, const trn_outlines *outlines,
                           unsigned patches);
/* Call it only once all that lies in front of these patches has been tested. */
void trn_horizon_raise(trn_horizon *horizon, const trn_outlines *outlines, unsigned patches);

#endif
