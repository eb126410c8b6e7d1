/* Finds ground that nearer ground hides, while the tree is walked from front to back: a floating
 * horizon (Downs, Moller and Sequin, "Occlusion Horizons for Driving through Urban Scenery", 2001).
 *
 * A ray that starts above the ground and passes under a patch's lowest point has hit something on
 * the way, unless it fell through a hole. So this never changes a pixel. */
#ifndef TRN_LOD_HORIZON_H
#define TRN_LOD_HORIZON_H

#include "base/hints.h"
#include "lod/patch_tree.h"

enum {
    TRN_HORIZON_COLUMNS = 384, /* The first and last stand for all that is off the screen. */
    TRN_HORIZON_RUN = 8
};

/* The columns of an upright screen in front of the eye. */
typedef struct trn_horizon {
    float ahead[2], across[2]; /* From x and z to depth, and to columns at a depth of 1. */
    float eye_low, eye_high;   /* Its height, rounded the safe way for lows and for highs. */
    /* Rays that climb less than this, for each metre of depth, are stopped. */
    float heights[TRN_HORIZON_COLUMNS + TRN_HORIZON_RUN];
    /* Minus infinity once a ray may have gone underground, and else infinity. */
    float ceilings[TRN_HORIZON_COLUMNS + TRN_HORIZON_RUN];
} trn_horizon;

/* Where a family's four patches lie on that screen. */
typedef struct trn_outlines {
    int32_t first[4], last[4]; /* Columns; all of them, if it is not wholly ahead of the eye. */
    float top[4];              /* The patch is below this everywhere, */
    float bottom[4];           /* and above this somewhere in each of its columns. */
} trn_outlines;

/* False unless everything within `clearance` of the eye is over the map and above the ground. */
bool trn_horizon_begin(trn_horizon *horizon, const trn_patch_tree *tree, const trn_eye *eye,
                       float clearance);

/* The lines are the family's, from the eye. */
void trn_horizon_outline(const trn_horizon *horizon, const trn_family *family, const float *x_lines,
                         const float *z_lines, trn_outlines *restrict outlines);

static inline bool trn_horizon_hides(const trn_horizon *horizon, const trn_outlines *outlines,
                                     int patch)
{
    const int first = outlines->first[patch];
    const int last = outlines->last[patch];
    const float top = outlines->top[patch];
    /* Most patches that show do so at an end, and this spares them the loop. */
    if (trn_minf(horizon->heights[first], horizon->heights[last]) <= top)
        return false;
    for (int column = first + 1; column < last; column++)
        if (horizon->heights[column] <= top)
            return false;
    return true;
}

/* Both are for a patch that has not been split. */
void trn_horizon_pierce(trn_horizon *horizon, const trn_outlines *outlines, int patch);

/* In runs of a fixed length, which most patches fit: a loop of varying length costs more in
 * mispredicted branches than in work. */
static inline void trn_horizon_raise(trn_horizon *horizon, const trn_outlines *outlines, int patch)
{
    const float bottom = outlines->bottom[patch];
    const int last = outlines->last[patch];
    int start = outlines->first[patch] + 1;
    do {
        TRN_KEEP_LOOP
        for (int i = 0; i < TRN_HORIZON_RUN; i++) {
            const float allowed = trn_minf(bottom, horizon->ceilings[start + i]);
            const float covered = i < last - start ? allowed : -INFINITY;
            horizon->heights[start + i] = trn_maxf(horizon->heights[start + i], covered);
        }
        start += TRN_HORIZON_RUN;
    } while (start < last);
}

#endif
