/* Bakes an image. Each level is filtered from the one below with a 3 x 3 tent. */
#ifndef TRN_BAKE_IMAGE_PYRAMID_H
#define TRN_BAKE_IMAGE_PYRAMID_H

#include "bake/bake_state.h"

bool trn_bake_image(trn_baker *baker, trn_layer layer, trn_coverage coverage, terrain_error *error);

#endif
