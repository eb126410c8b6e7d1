/* Paints twigs and leaves for a generated plant's cards. */
#ifndef TRN_DRAW_PLANTS_BOTANY_FOLIAGE_PICTURE_H
#define TRN_DRAW_PLANTS_BOTANY_FOLIAGE_PICTURE_H

#include "draw/plants/botany/plant_species.h"

/* Fills the atlas up to the bark. Leaves have the same size in metres and the same mean colour at
 * every level, and the texels that are cut away have that colour too. */
void trn_paint_foliage(uint8_t *atlas, const trn_species *species, uint32_t seed);

#endif
