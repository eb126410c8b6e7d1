/* Takes in and builds the layers' pictures, for renderers and for the relief query. */
#include "world/for_renderers.h"
#include "world/world_settings.h"

bool trn_world_give_pictures(terrain_world *world, int32_t layer,
                             const terrain_layer_textures *textures, terrain_error *error)
{
    trn_world_layers *layers = &world->layers;
    trn_mutex_lock(&layers->building);
    trn_mutex_lock(&world->configuring);
    bool given = trn_given_pictures_set(&layers->given[layer], &world->host, textures, error);
    if (given) {
        layers->given_changes |= 1U << layer;
        given = trn_world_apply_values(world, &world->state.values, error);
    }
    trn_mutex_unlock(&world->configuring);
    trn_mutex_unlock(&layers->building);
    return given;
}

static bool publish_displacement(terrain_world *world, const trn_layer_builder *builder,
                                 int32_t picture, uint64_t revision, terrain_error *error)
{
    trn_displacement_picture made, *kept = &world->layers.displacements[picture];
    if (!trn_displacement_picture_make(&made, &world->host, builder->pixels.colour, builder->side,
                                       error))
        return false;
    made.revision = revision;
    uint8_t *replaced = kept->levels[0];
    trn_begin_change(&world->ground);
    *kept = made;
    trn_end_change(&world->ground);
    trn_free(&world->host, replaced);
    return true;
}

bool trn_world_build_picture(terrain_world *world, trn_layer_builder *builder, int32_t picture,
                             bool without_own, terrain_error *error)
{
    static const trn_given_pictures none;
    const int32_t index = picture % TERRAIN_MAX_LAYERS;
    trn_mutex_lock(&world->layers.building);
    const trn_world_state *state = trn_world_freeze(world);
    trn_layer_values layer = state->values.look.layers[index];
    const uint64_t revision = state->picture_revisions[picture];
    trn_world_thaw(world);
    if (without_own)
        memset(layer.paths, 0, sizeof layer.paths);
    const bool built = trn_layer_build(builder, picture, &layer,
                                       without_own ? &none : &world->layers.given[index], error) &&
                       (picture == TRN_HUMMOCKS_PICTURE ||
                        publish_displacement(world, builder, picture, revision, error));
    trn_mutex_unlock(&world->layers.building);
    return built;
}

bool terrain_layer_picture(terrain_world *world, int32_t layer, int32_t side, uint8_t *rgba,
                           terrain_error *error)
{
    if (!world || !rgba || layer < 1 || layer > TERRAIN_MAX_LAYERS || side < 16 || side > 4096)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A layer's picture needs a world, pixels, a layer from 1 to %d and a side "
                        "from 16 to 4096.",
                        TERRAIN_MAX_LAYERS);
    trn_mutex_lock(&world->layers.building);
    const trn_layer_values values = trn_world_freeze(world)->values.look.layers[layer - 1];
    trn_world_thaw(world);
    trn_layer_builder builder;
    const bool built =
        trn_layer_builder_open(&builder, &world->host, side, error) &&
        trn_layer_build(&builder, layer - 1, &values, &world->layers.given[layer - 1], error);
    trn_mutex_unlock(&world->layers.building);
    for (size_t i = 0; built && i < (size_t)side * (size_t)side * 4; i++)
        rgba[i] = i % 4 == 3 ? 255 : builder.pixels.colour[i];
    trn_layer_builder_close(&builder);
    return built;
}
