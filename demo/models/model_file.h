/* Loads a glTF or OBJ file as the model of a kind of plant. It needs no graphics. */
#ifndef DEMO_MODELS_MODEL_FILE_H
#define DEMO_MODELS_MODEL_FILE_H

#include <terrain/plant_model.h>

typedef struct loaded_model {
    terrain_plant_model desc; /* Borrows from the rest. */
    terrain_plant_vertex *vertices[TERRAIN_PLANT_MAX_LEVELS];
    uint32_t *indices[TERRAIN_PLANT_MAX_LEVELS];
    uint8_t *picture;
} loaded_model;

/* The file's origin is the root. With `sways`, the wind bends the model by its height. Coarser
 * levels of detail are made where they keep its shape. Always free the model. */
bool model_load(loaded_model *model, const char *path, bool sways, terrain_error *error);
void model_free(loaded_model *model);

#endif
