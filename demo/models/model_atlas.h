/* A plant has one picture, and a file may have many. Each mesh gets a tile of an atlas, which
 * holds the part of its picture that it uses, repeats and all. */
#ifndef DEMO_MODELS_MODEL_ATLAS_H
#define DEMO_MODELS_MODEL_ATLAS_H

#include "models/model_picture.h"

enum {
    MODEL_MAX_MATERIALS = 64
};

typedef struct atlas_tile {
    float scale[2], offset[2]; /* From the mesh's texture coordinates to the atlas's. */
    bool cut_out;              /* Some of it is clear, as round leaves. */
} atlas_tile;

typedef struct model_atlas {
    model_picture picture; /* None if no mesh has one. Free it even after a failure. */
    atlas_tile tiles[MODEL_MAX_MATERIALS];
} model_atlas;

/* The scene has a mesh for each material, and finite texture coordinates. */
bool model_atlas_make(model_atlas *atlas, const struct aiScene *scene, const char *model_path,
                      terrain_error *error);

#endif
