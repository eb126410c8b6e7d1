/* Draws one kind's blades of grass. The vertex shader places them, so this only counts how many
 * each tile needs. */
#ifndef TRN_DRAW_PLANTS_BLADE_PASS_H
#define TRN_DRAW_PLANTS_BLADE_PASS_H

#include "draw/plants/plant_drawing.h"

bool trn_draw_blades(trn_plant_drawing *drawing, const trn_kind_cells *kind, terrain_error *error);

#endif
