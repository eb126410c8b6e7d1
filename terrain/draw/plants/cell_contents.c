#include "draw/plants/cell_contents.h"

#include <stdlib.h>
#include <terrain/material.h>

#include "world/for_renderers.h"
#include "world/world_scatter.h"

enum {
    SITES = TRN_GRASS_SITES * TRN_GRASS_SITES,
    USUAL_PLANTS = 4096
};

/* A site's density in a hole, which keeps blades well back from its rim. */
static const float hole_density = -8;

typedef struct cell_sites {
    double xz[2 * SITES];
    float heights[SITES];
    uint8_t answers[SITES];
    float weights[SITES][TERRAIN_MAX_LAYERS];
} cell_sites;

static bool reserve_contents(trn_cell_contents *contents, const trn_host *host, size_t count,
                             terrain_error *error)
{
    contents->count = (int32_t)count;
    if (count == 0)
        return true;
    /* Ids take half a texel each, and so do pages. */
    const size_t halves = count + (size_t)trn_pages_for(contents->count);
    contents->texels = TRN_RESERVE(host, trn_pool_texel, count + halves / 2 + 1, error);
    if (!contents->texels)
        return false;
    contents->ids = (void *)(contents->texels + count);
    contents->pages = (void *)(contents->ids + count);
    return true;
}

static void take_in_height(trn_cell_contents *contents, float height)
{
    contents->low = trn_minf(height, contents->low);
    contents->high = trn_maxf(height, contents->high);
}

/* It also loads the cell's finest tiles. */
static void survey_sites(terrain_world *world, const terrain_area *area, cell_sites *sites,
                         trn_cell_contents *contents)
{
    const trn_map *map = trn_world_map(world);
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const double step = (area->x1 - area->x0) / (TRN_GRASS_SITES - 1);
    for (int32_t i = 0; i < SITES; i++) {
        const int32_t column = i % TRN_GRASS_SITES, row = i / TRN_GRASS_SITES;
        sites->xz[2 * i] = trn_min(area->x0 + column * step, (heights->width - 1) * map->spacing_x);
        sites->xz[2 * i + 1] =
            trn_min(area->z0 + row * step, (heights->height - 1) * map->spacing_z);
    }
    terrain_materials_at(world, sites->xz, SITES, TERRAIN_WAIT, sites->weights[0], sites->answers);
    contents->premature = memchr(sites->answers, TERRAIN_NOT_LOADED, SITES) != NULL;
    terrain_heights_at(world, sites->xz, SITES, TERRAIN_WAIT, sites->heights, NULL, sites->answers);
    for (int32_t i = 0; i < SITES; i++)
        take_in_height(contents, sites->heights[i]);
}

static uint32_t strongest_of(const float weights[TERRAIN_MAX_LAYERS])
{
    uint32_t strongest = 0;
    for (uint32_t layer = 1; layer < TERRAIN_MAX_LAYERS; layer++)
        strongest = weights[layer] > weights[strongest] ? layer : strongest;
    return strongest;
}

static bool make_grass(terrain_world *world, const trn_cell_order *order, const cell_sites *sites,
                       trn_cell_contents *contents, terrain_error *error)
{
    const double step = (order->area.x1 - order->area.x0) / (TRN_GRASS_SITES - 1);
    float densities[SITES];
    bool grows = false;
    trn_world_abundance(world, order->kind, sites->xz, SITES, 0, densities);
    for (int32_t i = 0; i < SITES; i++) {
        const int32_t column = i % TRN_GRASS_SITES, row = i / TRN_GRASS_SITES;
        const bool on_map = sites->xz[2 * i] == order->area.x0 + column * step &&
                            sites->xz[2 * i + 1] == order->area.z0 + row * step;
        if (!on_map || sites->answers[i] == TERRAIN_HOLE)
            densities[i] = hole_density;
        grows |= densities[i] > 0;
    }
    if (!reserve_contents(contents, trn_world_host(world), grows ? SITES : 0, error))
        return false;
    for (int32_t i = 0; i < contents->count; i++) {
        double root[3] = {0, sites->heights[i], 0};
        /* Farther off, sites are too far apart to follow the relief. */
        if (order->level < 2)
            terrain_relief_at(world, sites->xz[2 * i], sites->xz[2 * i + 1], TERRAIN_WAIT, root,
                              NULL);
        const float height = isfinite(root[1]) ? (float)root[1] : contents->low;
        contents->texels[i] =
            (trn_pool_texel){{trn_bits_of_float(height), trn_bits_of_float(densities[i]),
                              strongest_of(sites->weights[i]), 0}};
    }
    return true;
}

static int compare_ranks(const void *first, const void *second)
{
    const terrain_plant *a = first, *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->id > b->id) - (a->id < b->id);
}

static bool make_plants(terrain_world *world, const trn_cell_order *order,
                        trn_cell_contents *contents, terrain_error *error)
{
    const trn_host *host = trn_world_host(world);
    const bool exact = order->grade == TRN_CELL_EXACT;
    const trn_scatter_request request = {.kind = order->kind,
                                         .area = order->area,
                                         .rank_limit = ldexpf(1, -2 * order->level),
                                         .rough = !exact,
                                         .wait = exact ? TERRAIN_WAIT : TERRAIN_NO_WAIT};
    trn_plant_list list = {.count = USUAL_PLANTS};
    while (list.count > list.capacity) {
        trn_free(host, list.plants);
        list = (trn_plant_list){TRN_RESERVE(host, terrain_plant, list.count, error), list.count, 0};
        if (!list.plants)
            return false;
        const terrain_answer answer = trn_world_scatter(world, &request, &list);
        contents->estimated = answer != TERRAIN_GROUND;
        contents->premature = exact && answer == TERRAIN_NOT_LOADED;
        list.count = contents->premature ? 0 : list.count;
    }
    qsort(list.plants, list.count, sizeof *list.plants, compare_ranks);
    const bool made = reserve_contents(contents, host, list.count, error);
    for (size_t i = 0; made && i < list.count; i++) {
        contents->texels[i] = trn_record_of(&list.plants[i], &order->area, request.rank_limit);
        contents->ids[i] = list.plants[i].id;
        take_in_height(contents, (float)list.plants[i].position[1]);
    }
    trn_free(host, list.plants);
    return made;
}

bool trn_make_cell_contents(terrain_world *world, const trn_cell_order *order,
                            trn_cell_contents *contents, terrain_error *error)
{
    *contents = (trn_cell_contents){.low = INFINITY, .high = -INFINITY};
    if (order->grade == TRN_CELL_ROUGH)
        return make_plants(world, order, contents, error);
    cell_sites sites;
    survey_sites(world, &order->area, &sites, contents);
    if (contents->premature)
        return true;
    return order->blades ? make_grass(world, order, &sites, contents, error)
                         : make_plants(world, order, contents, error);
}
