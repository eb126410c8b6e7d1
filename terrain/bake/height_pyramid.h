/* Bakes the heights, and completes the map's range, voids and backdrop. */
#ifndef TRN_BAKE_HEIGHT_PYRAMID_H
#define TRN_BAKE_HEIGHT_PYRAMID_H

#include "bake/bake_state.h"

bool trn_bake_heights(trn_baker *baker, trn_coverage coverage, terrain_error *error);

#endif
