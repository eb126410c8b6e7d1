/* Changes to a living world's settings and detail picture. */
#include "world/world_settings.h"

static bool same_shape(const trn_surface *a, const trn_surface *b)
{
    return a->cubic == b->cubic && a->scale == b->scale && a->bias == b->bias &&
           a->detail_height == b->detail_height &&
           (a->detail_height == 0 ||
            (a->texels_per_metre == b->texels_per_metre && a->detail.values == b->detail.values));
}

static trn_surface describe_surface(const trn_map *map, const trn_surface_values *values,
                                    trn_detail_picture detail)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const bool cubic = values->smoothing == TRN_SMOOTHING_CUBIC;
    return (trn_surface){.width = heights->width,
                         .height = heights->height,
                         .last_column = trn_last_cell(heights->width, 0),
                         .last_row = trn_last_cell(heights->height, 0),
                         .spacing_x = map->spacing_x,
                         .spacing_z = map->spacing_z,
                         .extent_x = (heights->width - 1) * map->spacing_x,
                         .extent_z = (heights->height - 1) * map->spacing_z,
                         .scale = values->height_scale,
                         .bias = values->height_bias,
                         .cubic = cubic,
                         .plain = !cubic && values->detail_height == 0,
                         .detail_height = values->detail_height,
                         .texels_per_metre = detail.side / values->detail_size,
                         .detail = detail};
}

static void fit_plants(terrain_world *world, const trn_density_pictures *pictures)
{
    trn_bitmap steering[TERRAIN_MAX_PLANT_KINDS];
    for (int i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++)
        steering[i] = pictures->given[i].pixels ? pictures->given[i] : pictures->named[i];
    trn_fit_plant_kinds(&world->state.values, &world->state.land, steering, &world->state.plants);
}

/* Puts `values` with their density pictures in force, or keeps the present ones if both are NULL,
 * and the game's picture `own`. */
static bool apply(terrain_world *world, const trn_values *values,
                  const trn_density_pictures *densities, trn_detail_picture own,
                  terrain_error *error)
{
    static const float flat[4] = {0};
    trn_world_state *state = &world->state;
    trn_detail_picture *rock = &world->built_in_detail;
    const trn_surface_values *wanted = values ? &values->surface : &state->values.surface;
    if (wanted->detail_height != 0 && !own.values && !rock->values &&
        !trn_detail_picture_make_rock(rock, &world->host, error))
        return false;
    const trn_detail_picture picture = own.values ? own : *rock;
    const trn_surface surface = describe_surface(world->ground.streamer.map, wanted, picture);
    const float *texels = picture.values ? picture.values : flat;

    trn_begin_change(&world->ground);
    if (state->values_revision != 0 && !same_shape(&world->ground.surface, &surface))
        trn_changes_note_reshaping(&world->editor.changes);
    state->shape_revision = world->editor.changes.reshaped;
    world->ground.surface = surface;
    if (values) {
        trn_world_layers_fit(&world->layers, world->ground.streamer.map, values, state);
        state->values = *values;
        fit_plants(world, densities);
        state->values_revision++;
    }
    if (texels != state->detail.values)
        state->detail = (trn_detail){texels, picture.values ? picture.side : 2, picture.low,
                                     picture.high, state->detail.revision + 1};
    trn_end_change(&world->ground);
    return true;
}

/* Takes over `next`, and applies it if it is `whole`. */
static bool apply_with_densities(terrain_world *world, const trn_values *values,
                                 const trn_density_pictures *next, bool whole, terrain_error *error)
{
    trn_density_pictures *present = &world->density_pictures;
    if (!whole || !apply(world, values, next, world->own_detail, error)) {
        trn_free_density_pictures(next, present, &world->host);
        return false;
    }
    trn_free_density_pictures(present, next, &world->host);
    *present = *next;
    return true;
}

bool trn_world_apply_values(terrain_world *world, const trn_values *values, terrain_error *error)
{
    trn_density_pictures next;
    const bool loaded = trn_load_density_pictures(&next, &world->density_pictures, &world->host,
                                                  values, &world->state.values, error);
    return apply_with_densities(world, values, &next, loaded, error);
}

bool terrain_set_density_picture(terrain_world *world, int32_t kind, const uint8_t *pixels,
                                 int32_t width, int32_t height, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    if (kind < 1 || kind > TERRAIN_MAX_PLANT_KINDS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "There is no kind %d; they are 1 to %d.",
                        (int)kind, TERRAIN_MAX_PLANT_KINDS);
    trn_bitmap picture = {0};
    if (pixels && !trn_copy_density_picture(&picture, &world->host, pixels, width, height, error))
        return false;
    trn_mutex_lock(&world->configuring);
    trn_density_pictures next = world->density_pictures;
    next.given[kind - 1] = picture;
    const bool applied = apply_with_densities(world, &world->state.values, &next, true, error);
    trn_mutex_unlock(&world->configuring);
    return applied;
}

bool terrain_world_configure(terrain_world *world, const terrain_settings *settings,
                             terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_values values;
    trn_settings_values(settings, &values);
    trn_mutex_lock(&world->configuring);
    values.streaming.ram_mb = world->state.values.streaming.ram_mb;
    values.streaming.gpu_mb = world->state.values.streaming.gpu_mb;
    const bool applied = trn_world_apply_values(world, &values, error);
    trn_mutex_unlock(&world->configuring);
    return applied;
}

bool terrain_world_set_detail(terrain_world *world, const float *heights, int32_t side,
                              terrain_error *error)
{
    trn_detail_picture picture = {0};
    if (!trn_world_given(world, error) ||
        (heights && !trn_detail_picture_copy(&picture, &world->host, heights, side, error)))
        return false;
    trn_mutex_lock(&world->configuring);
    const bool applied = apply(world, NULL, NULL, picture, error);
    trn_free(&world->host, applied ? world->own_detail.values : picture.values);
    if (applied)
        world->own_detail = picture;
    trn_mutex_unlock(&world->configuring);
    return applied;
}
