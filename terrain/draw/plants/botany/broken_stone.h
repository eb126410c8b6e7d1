/* The shape of a generated stone. */
#ifndef TRN_DRAW_PLANTS_BOTANY_BROKEN_STONE_H
#define TRN_DRAW_PLANTS_BOTANY_BROKEN_STONE_H

#include "draw/plants/botany/level_builder.h"

/* About a metre across, and partly below the ground. */
void trn_break_stone(trn_level_builder levels[TRN_GENERATED_LEVELS], uint32_t seed);

#endif
