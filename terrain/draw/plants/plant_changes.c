#include "draw/plants/plant_changes.h"

#include "world/for_renderers.h"

/* Crowns shade one another, so a wood is darker than its trees. */
static const float canopy_light = 0.8F;

enum {
    /* A plant takes a texel, a copy of it, and an id. The rest of this is for the cells. */
    BYTES_A_PLANT = 48,
    CELL_BYTES_A_PLANT = 8
};

static size_t affordable_plants(const terrain_plants *plants)
{
    return ((size_t)plants->values.memory_mb << 20) / BYTES_A_PLANT;
}

size_t trn_most_plant_cells(const terrain_plants *plants)
{
    return affordable_plants(plants) * CELL_BYTES_A_PLANT / sizeof(trn_plant_cell);
}

static void outdate_all_kinds(terrain_plants *plants, terrain_area area)
{
    plants->changed = true;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++)
        trn_cells_outdate(&plants->kinds[i].root, &area);
}

static bool differ_in_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

/* Call it frozen, with no task busy. Cells that keep their size stay on show until made again. */
static void take_settings(terrain_plants *plants, const trn_world_state *state)
{
    terrain_renderer *renderer = plants->renderer;
    const bool high_quality = trn_look_is_high_quality(&renderer->look);
    const bool new_art =
        plants->climate != state->plants.climate || plants->high_quality != high_quality;
    const bool new_pool =
        plants->values.memory_mb != state->values.plants.memory_mb || !state->plants.in_use;
    const bool new_land = differ_in_bytes(&plants->land, &state->land, sizeof state->land);
    plants->values = state->values.plants;
    plants->changed = true;
    plants->land = state->land;
    plants->climate = state->plants.climate;
    plants->high_quality = high_quality;
    plants->values_revision = state->values_revision;
    plants->afforded = new_pool ? 1 : plants->afforded;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        trn_kind_cells *kind = &plants->kinds[i];
        const trn_plant_kind *rules = &state->plants.of[i];
        const bool new_form = kind->rules.form != rules->form;
        const bool new_cells = new_form || kind->rules.density != rules->density;
        /* A density picture may change, and come to lie where the last one did. */
        const bool new_rules =
            differ_in_bytes(&kind->rules, rules, sizeof *rules) || rules->density_picture.pixels;
        kind->rules = *rules;
        if (new_rules)
            trn_cells_outdate(&kind->root, &(terrain_area){0, 0, INFINITY, INFINITY});
        if (new_cells || new_pool || new_land)
            trn_plants_clear_kind(plants, kind);
        if (new_art || new_form) {
            trn_art_destroy(kind->generated, renderer->device, renderer->host);
            kind->generated = NULL;
        }
    }
    if (new_pool)
        trn_plant_pool_destroy(&plants->memory.pool, renderer->device, renderer->host);
}

/* The climate's colour for woods suits its generated trees. The host's own trees bring theirs. */
static void colour_canopy(terrain_plants *plants)
{
    float colour[3] = {0}, density = 0;
    for (const trn_kind_cells *kind = plants->kinds; kind < plants->kinds + TERRAIN_MAX_PLANT_KINDS;
         kind++) {
        if (!kind->given || kind->given->mesh || kind->rules.woods != TRN_WOODS_INSIDE)
            continue;
        density += kind->rules.density;
        for (int c = 0; c < 3; c++)
            colour[c] +=
                (canopy_light * kind->given->variants[0].impostor.shape.colour[c] - colour[c]) *
                kind->rules.density / density;
    }
    trn_look_set_canopy(&plants->renderer->look, colour);
}

static bool any_kind_grows(const terrain_plants *plants)
{
    bool grows = false;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++)
        grows |= plants->kinds[i].rules.form != TERRAIN_PLANT_OFF;
    return grows;
}

bool trn_plants_follow_world(terrain_plants *plants, terrain_error *error)
{
    terrain_renderer *renderer = plants->renderer;
    if (plants->values_revision < renderer->values_revision) {
        trn_plants_drop_tasks(plants);
        take_settings(plants, trn_world_freeze(renderer->world));
        trn_world_thaw(renderer->world);
    }
    colour_canopy(plants);
    if (!any_kind_grows(plants))
        return true;
    /* Blades take the layers' colours, and roots stand on their relief. */
    if (!trn_look_prepare(&renderer->look, error))
        return false;
    if (plants->ground_revision != renderer->look.rules_revision)
        outdate_all_kinds(plants, (terrain_area){0, 0, INFINITY, INFINITY});
    plants->ground_revision = renderer->look.rules_revision;

    terrain_area edits[16];
    const size_t count = terrain_poll_changed_areas(renderer->world, &plants->edit_revision,
                                                    TERRAIN_CHANGE_ANY, edits, TRN_COUNT(edits));
    for (size_t i = 0; i < count; i++)
        outdate_all_kinds(plants, edits[i]);
    if (plants->memory.pool.page_count > 0)
        return true;
    terrain_device *device = renderer->device;
    device->call->begin_uploads(device, renderer->restore_state);
    const bool made = trn_plant_pool_create(&plants->memory.pool, device, renderer->host,
                                            affordable_plants(plants), error);
    device->call->end_uploads(device);
    return made;
}
