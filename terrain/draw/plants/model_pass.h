/* Draws the plants of one kind that are near enough to be models. */
#ifndef TRN_DRAW_PLANTS_MODEL_PASS_H
#define TRN_DRAW_PLANTS_MODEL_PASS_H

#include "draw/plants/plant_drawing.h"

bool trn_draw_models(trn_plant_drawing *drawing, const trn_kind_cells *kind, terrain_error *error);
/* For a kind whose model is a tessellated mesh. It is a pass of its own, after the plants' has
 * ended.
 */
bool trn_draw_plant_meshes(trn_plant_drawing *drawing, const trn_kind_cells *kind,
                           const terrain_pass *given, terrain_error *error);

#endif
