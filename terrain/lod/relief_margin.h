/* How far relief can move the ground by the eye. The bound for the whole map has room for ledges,
 * which gentle ground lacks, and it would keep the finest patches all round the eye from being
 * culled. */
#ifndef TRN_LOD_RELIEF_MARGIN_H
#define TRN_LOD_RELIEF_MARGIN_H

#include "lod/cache_plan.h"
#include "lod/residency.h"

typedef struct trn_relief_margin {
    float radius;         /* It holds within this many metres of the eye, seen from above. */
    float level, upright; /* Metres sideways, and up or down. */
} trn_relief_margin;

/* Call it frozen. */
trn_relief_margin trn_find_relief_margin(const trn_world_state *state,
                                         const trn_residency *residency, const double eye[3]);

#endif
