/* Making and destroying the plants, and their models. */
#include "draw/plants/plant_state.h"

static const double seconds_to_ease_in = 0.7;
/* What look.quality = low leaves of the reach. Counts go by its square. */
static const float low_quality_reach = 0.4F, low_quality_grass_reach = 0.7F;

bool trn_scratch_grow(trn_scratch_list *list, const trn_host *host, size_t size,
                      terrain_error *error)
{
    const size_t room = 2 * list->room + 1024 * size;
    void *items = trn_allocate(host, room, 1, false, error);
    if (!items)
        return false;
    if (list->count > 0)
        memcpy(items, list->items, list->count * size);
    trn_free(host, list->items);
    list->items = items;
    list->room = room;
    return true;
}

float trn_plant_focal(const terrain_plants *plants, const terrain_view *view)
{
    return view->lod.criteria.eye.focal * (float)plants->values.detail;
}

static trn_plant_ranges ranges_at(const terrain_plants *plants, const trn_kind_cells *kind,
                                  float focal)
{
    const float reach = kind->blades ? low_quality_grass_reach : low_quality_reach;
    return trn_ranges_for(&kind->rules, kind->blades, trn_art_of(kind), kind->given != NULL, focal,
                          plants->afforded * (plants->high_quality ? 1 : reach),
                          plants->values.memory_mb);
}

trn_plant_ranges trn_ranges_in_view(const terrain_plants *plants, const trn_kind_cells *kind,
                                    const terrain_view *view)
{
    return ranges_at(plants, kind, trn_plant_focal(plants, view));
}

trn_plant_ranges trn_ranges_in_surround(const terrain_plants *plants, const trn_kind_cells *kind,
                                        const terrain_view *view)
{
    const trn_sight *sight = &view->lod.criteria.sight;
    return ranges_at(plants, kind,
                     trn_plant_focal(plants, view) * (sight->surround_focal / sight->focal));
}

/* A clock that has been set back eases nothing. */
float trn_eased_in(const terrain_plants *plants, double shown_at)
{
    const double since = plants->seconds - shown_at;
    return since < 0 ? 1 : (float)trn_min(since / seconds_to_ease_in, 1);
}

void trn_plants_drop_tasks(terrain_plants *plants)
{
    trn_workers_cancel(&plants->workers);
    trn_plant_task task;
    while (trn_workers_collect(&plants->workers, &task)) {
        trn_free(plants->memory.host, task.contents.texels);
        trn_art_destroy(task.art, plants->renderer->device, plants->memory.host);
        if (task.cell) {
            task.cell->ordered = false;
            task.cell->stale = true;
        } else {
            task.kind->art_ordered = false;
        }
    }
}

void trn_plants_clear_kind(terrain_plants *plants, trn_kind_cells *kind)
{
    trn_cells_prune(&kind->root, &plants->memory, UINT64_MAX);
    kind->found = false;
    kind->blades = kind->rules.form == TERRAIN_PLANT_GRASS && !kind->given;
    trn_cells_plant_root(kind, &plants->land, plants->values.memory_mb);
}

static void destroy_plants_of(terrain_renderer *renderer)
{
    terrain_plants_destroy(renderer->plants);
}

terrain_plants *terrain_plants_create(terrain_renderer *renderer, terrain_error *error)
{
    if (!renderer || renderer->plants) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "Plants need a renderer that has none yet.");
        return NULL;
    }
    terrain_plants *plants = TRN_NEW(renderer->host, terrain_plants, 1, error);
    if (!plants)
        return NULL;
    plants->renderer = renderer;
    plants->memory.host = renderer->host;
    plants->afforded = 1;
    plants->last_arrival = -INFINITY;
    plants->block = (terrain_buffer){TERRAIN_BUFFER_UNIFORM, .streamed = true};
    plants->instances = (terrain_buffer){TERRAIN_BUFFER_VERTEX, .streamed = true};
    plants->card_indices.use = plants->blade_indices.use = TERRAIN_BUFFER_INDEX;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++)
        plants->kinds[i].number = i + 1;
    renderer->plants = plants;
    renderer->destroy_plants = destroy_plants_of;
    if (trn_workers_start(&plants->workers, renderer->world, error))
        return plants;
    terrain_plants_destroy(plants);
    return NULL;
}

void terrain_plants_destroy(terrain_plants *plants)
{
    if (!plants)
        return;
    terrain_device *device = plants->renderer->device;
    const trn_host *host = plants->memory.host;
    trn_plants_drop_tasks(plants);
    trn_workers_stop(&plants->workers);
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        trn_kind_cells *kind = &plants->kinds[i];
        trn_cells_prune(&kind->root, &plants->memory, UINT64_MAX);
        trn_art_destroy(kind->given, device, host);
        trn_art_destroy(kind->generated, device, host);
    }
    trn_plant_pool_destroy(&plants->memory.pool, device, host);
    trn_buffer_free(device, &plants->block);
    trn_buffer_free(device, &plants->instances);
    trn_buffer_free(device, &plants->card_indices);
    trn_buffer_free(device, &plants->blade_indices);
    trn_timer_destroy(&plants->timer, device);
    trn_free(host, plants->picked.items);
    trn_free(host, plants->streamed.items);
    trn_look_set_canopy(&plants->renderer->look, (const float[3]){0});
    plants->renderer->plants = NULL;
    trn_free(host, plants);
}

bool terrain_plants_set_model(terrain_plants *plants, int32_t kind,
                              const terrain_plant_model *model, terrain_error *error)
{
    if (!plants || kind < 1 || kind > TERRAIN_MAX_PLANT_KINDS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A model needs the plants, and a kind from 1 to %d.",
                        TERRAIN_MAX_PLANT_KINDS);
    terrain_error why;
    trn_plant_art *art = model ? trn_art_from_model(plants->renderer, model, &why) : NULL;
    if (model && !art)
        return TRN_FAIL(error, why.code, "plant%d.model: %s", kind, why.message);
    trn_kind_cells *own = &plants->kinds[kind - 1];
    trn_art_destroy(own->given, plants->renderer->device, plants->memory.host);
    own->given = art;
    if (own->blades != (own->rules.form == TERRAIN_PLANT_GRASS && !art)) {
        trn_plants_drop_tasks(plants);
        trn_plants_clear_kind(plants, own);
    }
    return true;
}

bool terrain_plants_get_stats(terrain_plants *plants, terrain_plants_stats *stats,
                              terrain_error *error)
{
    if (!plants)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Statistics need the plants.");
    const trn_plant_pool *pool = &plants->memory.pool;
    const size_t used = (size_t)(pool->page_count - pool->unused_count) * TRN_POOL_PAGE;
    terrain_plants_stats own = plants->stats;
    own.budget_bound = plants->afforded < 1;
    own.bytes = (size_t)pool->page_count * TRN_POOL_PAGE * sizeof(trn_pool_texel) +
                used * (sizeof(trn_pool_texel) + sizeof(uint64_t)) +
                plants->memory.cell_count * sizeof(trn_plant_cell);
    own.gpu_ms = trn_timer_milliseconds(&plants->timer, plants->renderer->device);
    return TRN_GIVE(stats, &own, "terrain_plants_stats", error);
}
