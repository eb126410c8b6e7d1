/* Fits the layers' colours and rules to a map. */
#ifndef TRN_MATERIAL_CLIMATE_H
#define TRN_MATERIAL_CLIMATE_H

#include "material/land_survey.h"
#include "material/layer_pictures.h"

/* What `auto` stands for on this map. */
trn_climate trn_climate_of(const trn_land_survey *land);

/* Sets all that can be known without the pictures' pixels. Until trn_fit_colours, a layer's gain is
 * its tint, and its mean is the colour that the climate wants, if it is generated. */
void trn_climate_fit(const trn_values *values, const trn_map *map, const trn_land_survey *land,
                     const trn_layer_makeup makeup[TERRAIN_MAX_LAYERS], int32_t picture_side,
                     trn_material_uniforms *uniforms);
void trn_fit_colours(trn_material_uniforms *uniforms, int32_t layer, const trn_layer_means *means,
                     int32_t slice);

/* The farthest that relief can move the surface, in metres, where ledges have this share of their
 * depth; 0 if there is none. */
float trn_relief_range(const trn_material_uniforms *uniforms, float ledge_share);

#endif
