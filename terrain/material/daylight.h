/* Turns the [light] settings into colours. */
#ifndef TRN_MATERIAL_DAYLIGHT_H
#define TRN_MATERIAL_DAYLIGHT_H

#include <terrain/look.h>

#include "material/land_survey.h"

terrain_light trn_light_for(const trn_light_values *values, const trn_land_survey *land);

#endif
