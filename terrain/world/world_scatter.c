/* The queries of terrain/scatter.h. */
#include "world/world_scatter.h"

#include "world/world_materials.h"

static trn_scatter_world parts_of(const terrain_world *world)
{
    const trn_world_state *state = &world->state;
    return (trn_scatter_world){&state->plants,
                               {&state->materials, NULL},
                               &state->values_revision,
                               state->picture_revisions};
}

terrain_answer trn_world_scatter(terrain_world *world, const trn_scatter_request *request,
                                 trn_plant_list *list)
{
    trn_ground_reader reader = trn_begin_reading(&world->ground, request->wait);
    const size_t before = list->count;
    terrain_answer answer;
    trn_scatter_world parts;
    do {
        list->count = before;
        parts = parts_of(world);
        answer = request->rough ? TERRAIN_GROUND : trn_ready_relief(world, &reader);
        if (!request->rough && answer == TERRAIN_GROUND && world->state.relief_range > 0)
            parts.materials.pictures = world->layers.displacements;
        reader.resident_only = request->rough;
    } while (!trn_scatter(&reader, &parts, request, list, &answer));
    trn_end_reading(&reader);
    return answer;
}

void trn_world_abundance(terrain_world *world, int32_t kind, const double *xz, size_t count,
                         float footprint, float *abundances)
{
    trn_ground_reader reader = trn_begin_reading(&world->ground, TERRAIN_NO_WAIT);
    reader.resident_only = true;
    const trn_scatter_world parts = parts_of(world);
    for (size_t i = 0; i < count; i++)
        abundances[i] =
            trn_abundance_at(&reader, &parts, kind, xz[2 * i], xz[2 * i + 1], footprint);
    trn_end_reading(&reader);
}

terrain_plant_form terrain_plant_form_of(terrain_world *world, int32_t kind)
{
    if (!world || kind < 1 || kind > TERRAIN_MAX_PLANT_KINDS)
        return TERRAIN_PLANT_OFF;
    const trn_ground_reader reader = trn_begin_reading(&world->ground, TERRAIN_NO_WAIT);
    const terrain_plant_form form = world->state.plants.of[kind - 1].form;
    trn_end_reading(&reader);
    return form;
}

terrain_answer terrain_plants_in_area(terrain_world *world, terrain_area area, uint32_t kinds,
                                      terrain_wait wait, terrain_plant *plants, size_t capacity,
                                      size_t *count)
{
    if (count)
        *count = 0;
    if (!world || !count || (!plants && capacity > 0) || !isfinite(area.x0) || !isfinite(area.z0) ||
        !isfinite(area.x1) || !isfinite(area.z1) || area.x0 > area.x1 || area.z0 > area.z1)
        return TERRAIN_INVALID;
    trn_ground_reader reader = trn_begin_reading(&world->ground, wait);
    trn_look_ahead_in_area(&reader, area.x0, area.z0, area.x1, area.z1);
    trn_end_reading(&reader);
    trn_plant_list list = {plants, capacity, 0};
    terrain_answer worst = TERRAIN_GROUND;
    for (int32_t kind = 1; kind <= TERRAIN_MAX_PLANT_KINDS; kind++) {
        const terrain_plant_form form = terrain_plant_form_of(world, kind);
        if (form == TERRAIN_PLANT_OFF ||
            (kinds ? !(kinds & TERRAIN_KIND_BIT(kind)) : form == TERRAIN_PLANT_GRASS))
            continue;
        const trn_scatter_request request = {kind, area, 1, false, wait};
        const terrain_answer answer = trn_world_scatter(world, &request, &list);
        worst = answer > worst ? answer : worst;
    }
    *count = list.count;
    return worst;
}
