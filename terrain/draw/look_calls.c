/* The calls of terrain/look.h. */
#include "draw/renderer.h"

static bool check_renderer(const terrain_renderer *renderer, terrain_error *error)
{
    return renderer || TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The look needs a renderer.");
}

bool terrain_look_prepare(terrain_renderer *renderer, terrain_error *error)
{
    if (!check_renderer(renderer, error) || !trn_renderer_sync(renderer, error))
        return false;
    trn_look *look = &renderer->look;
    if (look->values.style != TRN_STYLE_NATURAL && renderer->relief_range == 0)
        return true;
    look->textures_tried = false;
    return trn_look_prepare(look, error) && trn_look_report(look, error);
}

bool terrain_look_set_textures(terrain_renderer *renderer, int32_t layer,
                               const terrain_layer_textures *textures, terrain_error *error)
{
    if (!check_renderer(renderer, error))
        return false;
    if (layer < 1 || layer > TERRAIN_MAX_LAYERS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Layers are numbered from 1 to %d, not %d.",
                        TERRAIN_MAX_LAYERS, layer);
    return trn_world_give_pictures(renderer->world, layer - 1, textures, error) &&
           trn_renderer_sync(renderer, error);
}

bool terrain_look_set_shadows(terrain_renderer *renderer, const terrain_shadows *shadows,
                              terrain_error *error)
{
    return check_renderer(renderer, error) &&
           trn_cascades_set(&renderer->look.cascades, shadows, &renderer->placement, error);
}

bool terrain_look_get_light(terrain_renderer *renderer, terrain_light *light, terrain_error *error)
{
    return check_renderer(renderer, error) && trn_renderer_sync(renderer, error) &&
           TRN_GIVE(light, &renderer->look.light, "terrain_light", error);
}
