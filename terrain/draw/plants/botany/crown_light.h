/* What a plant's vertices take from the whole crown: shade, normals and the wind's reach. */
#ifndef TRN_DRAW_PLANTS_BOTANY_CROWN_LIGHT_H
#define TRN_DRAW_PLANTS_BOTANY_CROWN_LIGHT_H

#include "draw/plants/botany/level_builder.h"

/* Every level is shaded by the finest level's leaves, so that all are lit alike. */
void trn_light_crown(trn_level_builder levels[TRN_GENERATED_LEVELS]);

#endif
