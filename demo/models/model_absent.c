/* Stands in for the loader where its libraries were not found. */
#include "models/model_file.h"
#include "system/fail.h"

bool model_load(loaded_model *model, const char *path, bool sways, terrain_error *error)
{
    (void)sways;
    *model = (loaded_model){0};
    return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                     "%s cannot be loaded: this program was built without assimp.", path);
}

void model_free(loaded_model *model)
{
    (void)model;
}
