/* The models that a kind gets when the host gives none. They are made from a few numbers, with no
 * files and no graphics calls. */
#ifndef TRN_DRAW_PLANTS_BOTANY_GENERATED_PLANT_H
#define TRN_DRAW_PLANTS_BOTANY_GENERATED_PLANT_H

#include <terrain/plant_model.h>

#include "base/host.h"
#include "draw/plants/botany/plant_species.h"

/* A model with three levels of detail, at its natural size in metres. Each `variant` is another
 * individual of the same species. `form` is a conifer, broadleaf, bush or stone, and `climate` is
 * not TRN_CLIMATE_AUTO. The model and all that it points to are one block, for trn_free. Any thread
 * may call this. */
terrain_plant_model *trn_generate_plant(const trn_host *host, terrain_plant_form form,
                                        trn_climate climate, uint32_t variant,
                                        terrain_error *error);

#endif
