/* How well a place suits a kind. Each of these is a factor on the kind's density; they come
 * cheapest first, so that most places are turned down before the dear ones. */
#ifndef TRN_SCATTER_HABITAT_H
#define TRN_SCATTER_HABITAT_H

#include "material/material_queries.h"
#include "scatter/plant_kinds.h"

/* The most that trn_spread_at gives, where no density is painted. */
static inline float trn_greatest_spread(const trn_plant_kind *kind)
{
    return kind->abundance * (1 + kind->clumping);
}

/* By clumps, the density picture, and what is painted or cleared. It reads no tile. */
float trn_spread_at(const trn_plant_kind *kind, const trn_live_ground *ground, double x, double z);

/* By slope, altitude, the sea and imagery. This and the next two are from 0 to 1. */
float trn_suit_of_ground(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                         const trn_ground_site *at);
/* By the woods, and the layers. */
float trn_suit_of_cover(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                        const trn_site *site, const trn_placer *placer, const trn_noises *noise);
/* How many of a mixed wood's trees are conifers. */
float trn_conifer_share(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                        const trn_site *site, const trn_noises *noise);

#endif
