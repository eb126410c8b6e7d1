/* The calls of terrain/material.h. */
#include "world/world_materials.h"

#include "world/for_renderers.h"

enum {
    POINTS_BETWEEN_PAUSES = 256
};

int32_t terrain_layer_count(terrain_world *world)
{
    if (!world)
        return 0;
    const trn_ground_reader reader = trn_begin_reading(&world->ground, TERRAIN_NO_WAIT);
    const int32_t count = world->state.materials.counts.x;
    trn_end_reading(&reader);
    return count;
}

static bool has_site(terrain_answer answer)
{
    return answer != TERRAIN_OUTSIDE && answer != TERRAIN_INVALID;
}

size_t terrain_materials_at(terrain_world *world, const double *xz, size_t count, terrain_wait wait,
                            float *weights, uint8_t *answers)
{
    if (weights)
        memset(weights, 0, count * TERRAIN_MAX_LAYERS * sizeof *weights);
    if (answers)
        memset(answers, TERRAIN_INVALID, count);
    if (!world || !xz || !weights)
        return 0;
    const trn_material_uniforms *rules = &world->state.materials;
    trn_ground_reader reader = trn_begin_reading(&world->ground, wait);
    size_t ground = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % POINTS_BETWEEN_PAUSES == POINTS_BETWEEN_PAUSES - 1)
            trn_pause_reading(&reader);
        trn_look_ahead_in_points(&reader, xz + 2 * i, count - i);
        trn_ground_site at;
        const terrain_answer answer =
            trn_read_site(&reader, rules, xz[2 * i], xz[2 * i + 1], false, &at);
        if (has_site(answer))
            trn_weigh_layers(rules, &at.site, weights + i * TERRAIN_MAX_LAYERS);
        if (answers)
            answers[i] = (uint8_t)answer;
        ground += answer == TERRAIN_GROUND;
    }
    trn_end_reading(&reader);
    return ground;
}

terrain_answer terrain_material_at(terrain_world *world, double x, double z, terrain_wait wait,
                                   float weights[TERRAIN_MAX_LAYERS])
{
    uint8_t answer;
    terrain_materials_at(world, (const double[2]){x, z}, 1, wait, weights, &answer);
    return (terrain_answer)answer;
}

int32_t trn_strongest_layer_at(terrain_world *world, double x, double z, terrain_wait wait)
{
    const trn_material_uniforms *rules = &world->state.materials;
    trn_ground_reader reader = trn_begin_reading(&world->ground, wait);
    const trn_surface *surface = &world->ground.surface;
    trn_ground_site at;
    float weights[TERRAIN_MAX_LAYERS];
    /* Rounding may put a hit just off the map. */
    trn_read_site(&reader, rules, trn_fclamp(x, 0, surface->extent_x),
                  trn_fclamp(z, 0, surface->extent_z), false, &at);
    const int32_t layer = 1 + trn_weigh_layers(rules, &at.site, weights);
    trn_end_reading(&reader);
    return layer;
}

/* While reading: a picture that the relief needs and that is out of date, or -1. */
static int32_t find_unmade_picture(const terrain_world *world)
{
    for (int32_t i = 0; i <= TRN_CRAGS_PICTURE; i++) {
        const trn_displacement_picture *picture = &world->layers.displacements[i];
        const uint64_t revision = world->state.picture_revisions[i];
        if (revision &&
            (picture->revision != revision || picture->side != world->state.materials.counts.y))
            return i;
    }
    return -1;
}

/* A file that cannot be read is passed over, as a renderer with no earlier textures does. */
static bool make_picture(terrain_world *world, int32_t picture, int32_t side)
{
    trn_layer_builder builder;
    terrain_error why;
    bool made = trn_layer_builder_open(&builder, &world->host, side, &why) &&
                trn_world_build_picture(world, &builder, picture, false, &why);
    if (!made) {
        trn_log(&world->host, TERRAIN_LOG_WARNING, "%s", why.message);
        made = why.code != TERRAIN_ERROR_MEMORY &&
               trn_world_build_picture(world, &builder, picture, true, NULL);
    }
    trn_layer_builder_close(&builder);
    return made;
}

terrain_answer trn_ready_relief(terrain_world *world, trn_ground_reader *reader)
{
    while (world->state.relief_range > 0) {
        const int32_t unmade = find_unmade_picture(world);
        if (unmade < 0)
            break;
        if (!reader->waits)
            return TERRAIN_NOT_LOADED;
        const int32_t side = world->state.materials.counts.y;
        trn_end_reading(reader);
        const bool made = make_picture(world, unmade, side);
        *reader = trn_begin_reading(&world->ground, TERRAIN_WAIT);
        if (!made)
            return TERRAIN_UNREADABLE;
    }
    return TERRAIN_GROUND;
}

/* Reads a site and moves it by the relief. A waiting reader may be ended and begun again. */
static terrain_answer relief_site_at(terrain_world *world, trn_ground_reader *reader, double x,
                                     double z, trn_ground_site *at, float normal[3])
{
    const trn_world_state *state = &world->state;
    for (;;) {
        const terrain_answer answer =
            trn_read_site(reader, &state->materials, x, z, state->relief_range > 0, at);
        if (normal)
            trn_normal_of(at->slope, normal);
        if (!has_site(answer) || state->relief_range == 0)
            return answer;
        if (find_unmade_picture(world) < 0) {
            const trn_material_inputs inputs = {&state->materials, world->layers.displacements};
            trn_displace(&inputs, &world->ground.surface, state->relief_range, at, normal);
            return answer;
        }
        const terrain_answer readiness = trn_ready_relief(world, reader);
        if (readiness != TERRAIN_GROUND)
            return readiness;
    }
}

terrain_answer terrain_relief_at(terrain_world *world, double x, double z, terrain_wait wait,
                                 double position[3], float normal[3])
{
    trn_ground_site at = {.position = {x, 0, z}};
    terrain_answer answer = TERRAIN_INVALID;
    if (world) {
        trn_ground_reader reader = trn_begin_reading(&world->ground, wait);
        answer = relief_site_at(world, &reader, x, z, &at, normal);
        trn_end_reading(&reader);
    } else if (normal) {
        trn_normal_of(at.slope, normal);
    }
    if (position)
        memcpy(position, at.position, sizeof at.position);
    return answer;
}
