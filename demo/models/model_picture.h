/* The pictures that a model's materials name or hold. */
#ifndef DEMO_MODELS_MODEL_PICTURE_H
#define DEMO_MODELS_MODEL_PICTURE_H

#include <assimp/scene.h>

#include "models/model_import.h"

typedef struct model_picture {
    uint8_t *rgba; /* NULL for none. Free it with free. */
    int32_t width, height;
} model_picture;

/* A material that has no picture of that type is no error. */
bool model_picture_load(model_picture *picture, const struct aiScene *scene,
                        const struct aiMaterial *material, enum aiTextureType type,
                        const char *model_path, terrain_error *error);

#endif
