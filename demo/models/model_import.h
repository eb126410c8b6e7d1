/* Reading a model's files, through assimp. */
#ifndef DEMO_MODELS_MODEL_IMPORT_H
#define DEMO_MODELS_MODEL_IMPORT_H

#include <terrain/core.h>

struct aiScene;

enum {
    MODEL_MAX_FILE_BYTES = 64 << 20
};

typedef struct model_bytes {
    uint8_t *bytes; /* Free them with free. */
    size_t length;
} model_bytes;

/* Reads a plain file that the model at `model_path` has named. It refuses a network share that the
 * model is not on itself. */
bool model_read_file(model_bytes *file, const char *path, const char *model_path,
                     terrain_error *error);

/* Triangles with normals, in one space, with v = 0 at the top of their pictures, and within the
 * limits of a terrain_plant_model. Release it with aiReleaseImport. */
const struct aiScene *model_import(const char *path, terrain_error *error);

#endif
