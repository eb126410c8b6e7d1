/* Draws all of one kind's impostors in one call, from a list of the pool's pages. */
#ifndef TRN_DRAW_PLANTS_IMPOSTOR_PASS_H
#define TRN_DRAW_PLANTS_IMPOSTOR_PASS_H

#include "draw/plants/plant_drawing.h"

bool trn_draw_impostors(trn_plant_drawing *drawing, const trn_kind_cells *kind,
                        terrain_error *error);

#endif
