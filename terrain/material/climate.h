/* Fits the layers' colours and rules to a map. */
#ifndef TRN_MATERIAL_CLIMATE_H
#define TRN_MATERIAL_CLIMATE_H

#include "material/land_survey.h"
#include "material/layer_pictures.h"
#include "material/look_uniforms.h"

/* What `auto` stands for on this map. */
trn_climate trn_climate_of(const trn_land_survey *land);

/* Sets the uniforms of the natural look's materials. */
void trn_climate_fit(const trn_look_values *values, const trn_land_survey *land,
                     const trn_layer_facts facts[TERRAIN_MAX_LAYERS], trn_look_uniforms *uniforms);

#endif
