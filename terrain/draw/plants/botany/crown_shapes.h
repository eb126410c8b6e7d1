/* The two ways in which a generated plant grows. With one seed, every level has the same limbs. */
#ifndef TRN_DRAW_PLANTS_BOTANY_CROWN_SHAPES_H
#define TRN_DRAW_PLANTS_BOTANY_CROWN_SHAPES_H

#include "draw/plants/botany/level_builder.h"

/* Forking limbs that end in rounded masses of leaves: oaks, junipers and bushes. */
void trn_grow_lobed_crown(trn_level_builder *builder, const trn_species *species, int level,
                          uint32_t seed);
/* One stem with branches all round it, shorter towards the top: spruces and kelp. */
void trn_grow_whorled_crown(trn_level_builder *builder, const trn_species *species, int level,
                            uint32_t seed);

#endif
