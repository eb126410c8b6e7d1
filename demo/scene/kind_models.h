/* Keeps the plants' models in step with the files that plantN.model names. */
#ifndef DEMO_SCENE_KIND_MODELS_H
#define DEMO_SCENE_KIND_MODELS_H

#include <terrain/plants.h>
#include <terrain/settings.h>

/* What a kind's model was loaded from. */
typedef struct model_origin {
    char path[1024]; /* Empty for none. */
    uint64_t modified, bytes;
    bool sways;
} model_origin;

typedef struct scene_models {
    model_origin origins[TERRAIN_MAX_PLANT_KINDS];
} scene_models;

/* `models` starts zeroed. A kind whose file is refused keeps its last good model. */
bool scene_models_update(scene_models *models, terrain_plants *plants,
                         const terrain_settings *settings, terrain_error *error);

#endif
