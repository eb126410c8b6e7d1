#include "world/world_layers.h"

#include "material/climate.h"

enum {
    SIDE_FOR_PICTURES = 1024
};

static bool same_sources(const trn_layer_values *a, const trn_layer_values *b)
{
    bool same = a->material == b->material;
    for (size_t role = 0; role < TRN_TEXTURE_ROLES; ++role)
        same = same && strcmp(a->paths[role], b->paths[role]) == 0;
    return same;
}

void trn_world_layers_fit(trn_world_layers *layers, const trn_map *map, const trn_values *values,
                          trn_world_state *state)
{
    trn_layer_makeup makeup[TERRAIN_MAX_LAYERS];
    int32_t side = TRN_FIELD_SIDE;
    for (int32_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        const uint32_t own = trn_layer_own_pictures(&values->look.layers[i], &layers->given[i]);
        makeup[i] = trn_makeup_of(values->look.layers[i].material, own);
        side = own ? SIDE_FOR_PICTURES : side;
    }
    side = values->look.look.texture_size ? values->look.look.texture_size : side;
    const bool resized = side != state->materials.counts.y;
    state->land = trn_land_as_drawn(layers->stored_land, &values->surface);
    trn_climate_fit(values, map, &state->land, makeup, side, &state->materials);
    state->relief_range = trn_relief_range(&state->materials, 1);

    for (int32_t i = 0; i < TRN_PICTURE_COUNT; i++) {
        const bool is_layer = i < TERRAIN_MAX_LAYERS;
        uint64_t *revision = &state->picture_revisions[i];
        if (is_layer && state->materials.habits[i].w == 0)
            *revision = 0;
        else if (resized || *revision == 0 ||
                 (is_layer &&
                  (layers->given_changes >> i & 1 ||
                   !same_sources(&values->look.layers[i], &state->values.look.layers[i]))))
            *revision = ++layers->last_revision;
    }
    layers->given_changes = 0;
}

void trn_world_layers_free(trn_world_layers *layers, const trn_host *host)
{
    for (int32_t i = 0; i < TERRAIN_MAX_LAYERS; i++)
        trn_given_pictures_set(&layers->given[i], host, NULL, NULL);
    for (int32_t i = 0; i < TRN_PICTURE_COUNT; i++)
        trn_free(host, layers->displacements[i].levels[0]);
    trn_mutex_destroy(&layers->building);
}
