/* Makes the backdrop of a sparse map from its data, and joins the two. */
#ifndef TRN_BAKE_BACKDROP_FIT_H
#define TRN_BAKE_BACKDROP_FIT_H

#include "bake/coverage.h"
#include "tiles/backdrop.h"

/* The range of the heights that are nearest to each node. Unlike a mean, it does not depend on the
 * order in which they come. */
typedef struct trn_node_ranges {
    float low[TRN_BACKDROP_NODES], high[TRN_BACKDROP_NODES];
} trn_node_ranges;

void trn_clear_node_ranges(trn_node_ranges *ranges);
/* `heights` are those of `rect`, with NaN for a void. */
void trn_widen_node_ranges(trn_node_ranges *ranges, const trn_backdrop *backdrop, terrain_rect rect,
                           const float *heights);
/* Stretches the backdrop like a membrane between the nodes that have data; at least one must. */
void trn_fit_backdrop(trn_backdrop *backdrop, const trn_node_ranges *ranges);

/* For each sample of `rect`, the square of its distance from the coverage, or of `most` if that is
 * less. `most` is under 256. */
void trn_measure_distances(trn_coverage coverage, terrain_rect rect, int32_t most,
                           uint16_t *squares);

#endif
