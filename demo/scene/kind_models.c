#include "scene/kind_models.h"

#include <stdio.h>

#include <terrain/file.h>

#include "models/model_file.h"
#include "scene/scene_settings.h"
#include "system/fail.h"

static model_origin origin_of(const terrain_settings *settings, int32_t kind)
{
    model_origin origin = {0};
    char name[32];
    (void)snprintf(name, sizeof name, "plant%d.form", (int)kind);
    if (scene_setting_is(settings, name, "off"))
        return origin;
    const bool sways = !scene_setting_is(settings, name, "stone");
    (void)snprintf(name, sizeof name, "plant%d.model", (int)kind);
    terrain_settings_get(settings, name, origin.path, sizeof origin.path);
    terrain_file_status status;
    if (origin.path[0] && terrain_file_get_status(origin.path, &status, NULL)) {
        origin.modified = status.modified;
        origin.bytes = status.length;
        origin.sways = sways;
    }
    return origin;
}

static bool give_model(terrain_plants *plants, int32_t kind, const model_origin *origin,
                       terrain_error *error)
{
    if (!origin->path[0])
        return terrain_plants_set_model(plants, kind, NULL, error);
    loaded_model model;
    terrain_error why;
    const bool given = (model_load(&model, origin->path, origin->sways, &why) ||
                        DEMO_FAIL(error, why.code, "plant%d.model: %s", (int)kind, why.message)) &&
                       terrain_plants_set_model(plants, kind, &model.desc, error);
    model_free(&model);
    return given;
}

bool scene_models_update(scene_models *models, terrain_plants *plants,
                         const terrain_settings *settings, terrain_error *error)
{
    for (int32_t kind = 1; kind <= TERRAIN_MAX_PLANT_KINDS; kind++) {
        const model_origin wanted = origin_of(settings, kind);
        model_origin *held = &models->origins[kind - 1];
        if (strcmp(wanted.path, held->path) == 0 && wanted.modified == held->modified &&
            wanted.bytes == held->bytes && wanted.sways == held->sways)
            continue;
        if (!give_model(plants, kind, &wanted, error))
            return false;
        *held = wanted;
    }
    return true;
}
