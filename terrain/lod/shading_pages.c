#include "lod/shading_pages.h"

/* A page in view ranks with one outside that is this many times nearer. */
static const float view_weight = 4;
static const float fade_seconds = 0.4F;

bool trn_page_set_init(trn_page_set *pages, const trn_residency *residency, trn_pool pool,
                       terrain_error *error)
{
    const trn_host *host = trn_world_host(residency->world);
    const size_t capacity = (size_t)residency->pools[pool].capacity + 1;
    *pages = (trn_page_set){.pool = pool, .coverage = 1};
    pages->list = TRN_RESERVE(host, trn_shading_page, capacity, error);
    pages->heap = TRN_RESERVE(host, trn_shading_page, 3 * capacity + TRN_LAYER_COUNT, error);
    return pages->list && pages->heap;
}

static void let_go(trn_page_set *pages, trn_residency *residency)
{
    /* The least needed first, so that it is the first to be replaced. */
    while (pages->count > 0)
        if (pages->list[--pages->count].slot >= 0)
            trn_atlas_slots_release(&residency->pools[pages->pool], pages->list[pages->count].slot);
    pages->awaited = pages->lost = 0;
}

void trn_page_set_free(trn_page_set *pages, trn_residency *residency)
{
    let_go(pages, residency);
    trn_free(trn_world_host(residency->world), pages->list);
    trn_free(trn_world_host(residency->world), pages->heap);
}

const double *trn_layer_placement(const trn_map *map, trn_layer layer)
{
    static const double in_place[6] = {0, 1, 0, 0, 0, 1};
    return layer == TRN_LAYER_HEIGHTS ? in_place : map->layers[layer].placement;
}

double trn_layer_texel(const trn_map *map, trn_layer layer)
{
    const double *placement = trn_layer_placement(map, layer);
    return sqrt(fabs(placement[1] * placement[5] - placement[2] * placement[4]) * map->spacing_x *
                map->spacing_z);
}

typedef struct page_queue {
    const trn_page_search *search;
    const trn_map *map;
    double texels[TRN_LAYER_COUNT];
    trn_shading_page *heap;
    int32_t count;
} page_queue;

static void push(page_queue *state, trn_shading_page page)
{
    int32_t at = state->count++;
    for (; at > 0 && state->heap[(at - 1) / 2].priority < page.priority; at = (at - 1) / 2)
        state->heap[at] = state->heap[(at - 1) / 2];
    state->heap[at] = page;
}

static trn_shading_page pop(page_queue *state)
{
    trn_shading_page *heap = state->heap;
    const trn_shading_page first = heap[0];
    const trn_shading_page last = heap[--state->count];
    int32_t at = 0;
    for (int32_t child = 1; child < state->count; child = 2 * at + 1) {
        child += child + 1 < state->count && heap[child + 1].priority > heap[child].priority;
        if (heap[child].priority <= last.priority)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

static trn_box box_of(const page_queue *state, trn_tile_key key)
{
    const trn_layer_info *layer = &state->map->layers[key.layer];
    const double *placement = trn_layer_placement(state->map, key.layer);
    const double side = (double)((int64_t)TRN_TILE_CELLS << key.level);
    const double half[2] = {fmin(side, layer->width - key.x * side) / 2,
                            fmin(side, layer->height - key.z * side) / 2};
    const double middle[2] = {key.x * side + half[0], key.z * side + half[1]};
    const double spacing[2] = {state->map->spacing_x, state->map->spacing_z};
    const trn_page_search *search = state->search;

    trn_box box;
    box.centre[1] = (float)((search->low + search->high) / 2 - search->eye->position[1]);
    box.half[1] = (search->high - search->low) / 2 + search->margin;
    for (int axis = 0; axis < 2; axis++) {
        const double *row = &placement[3 * axis];
        box.centre[2 * axis] =
            (float)((row[0] + row[1] * middle[0] + row[2] * middle[1]) * spacing[axis] -
                    search->eye->position[2 * axis]);
        box.half[2 * axis] =
            (float)((fabs(row[1]) * half[0] + fabs(row[2]) * half[1]) * spacing[axis]) +
            search->margin;
    }
    return box;
}

/* A sphere round a tall box is loose, so try the plane that touches the cone on the box's side. */
static bool may_show(const trn_cone *cone, const trn_box *box)
{
    const float along = trn_dot(cone->axis, box->centre);
    const float across = trn_maxf(trn_distance_from_axis(cone->axis, box->centre), 1e-6F);
    float gap = across * cone->cosine - along * cone->sine;
    for (int axis = 0; axis < 3; axis++) {
        const float outwards = (box->centre[axis] - along * cone->axis[axis]) / across;
        gap -= box->half[axis] * fabsf(outwards * cone->cosine - cone->axis[axis] * cone->sine);
    }
    return gap <= 0;
}

/* The share of the lens's reach that a page gets. A narrow sight is only a sliver, so it is worth
 * a tighter box. */
static float share_of_reach(const trn_page_search *search, trn_tile_key key, trn_box box)
{
    if (!trn_sight_is_narrow(search->sight))
        return 1;
    for (int axis = 0; axis < 3; axis++)
        box.half[axis] -= search->margin;
    if (key.layer == TRN_LAYER_HEIGHTS) {
        const int32_t bits = search->tree->surface.lattice.fraction_bits;
        float low, high;
        trn_patch_tree_bounds_of(search->tree, key.x, key.z, bits + key.level + TRN_TILE_SHIFT,
                                 &low, &high);
        box.centre[1] = (float)((low + high) / 2 - search->eye->position[1]);
        box.half[1] = (high - low) / 2;
    }
    return trn_sight_focal_at(search->sight, search->eye->position, &box) / search->sight->focal;
}

static void consider(page_queue *state, trn_tile_key key)
{
    const trn_layer_info *layer = &state->map->layers[key.layer];
    if (key.x >= trn_tile_count(layer->width, key.level) ||
        key.z >= trn_tile_count(layer->height, key.level))
        return;
    const trn_box box = box_of(state, key);
    const float texel = (float)(state->texels[key.layer] * (1 << key.level));
    const trn_page_search *search = state->search;
    const float distance = trn_eye_distance(search->eye, &box);
    const float share = share_of_reach(search, key, box);
    const float need = texel * search->reach * share / trn_maxf(distance, texel);
    if (need > 1 && distance < search->range) {
        const bool in_view = share == 1 && may_show(search->cone, &box);
        push(state,
             (trn_shading_page){key, in_view ? need * view_weight : need, in_view, TRN_AWAITED});
    }
}

void trn_page_set_choose(trn_page_set *pages, trn_residency *residency,
                         const trn_page_search *search)
{
    let_go(pages, residency);
    pages->fading = true;
    page_queue state = {search, trn_world_map(residency->world), .heap = pages->heap};
    for (trn_layer layer = 0; layer < TRN_LAYER_COUNT; layer++) {
        const int32_t levels = state.map->layers[layer].levels;
        if (levels == 0 || (layer == TRN_LAYER_HEIGHTS) != (pages->pool == TRN_POOL_SLOPES))
            continue;
        state.texels[layer] = trn_layer_texel(state.map, layer);
        push(&state, (trn_shading_page){{layer, levels - 1, 0, 0}, 1e30F, true, TRN_AWAITED});
    }

    trn_atlas_slots *slots = &residency->pools[pages->pool];
    const int32_t share = trn_residency_share(residency, pages->pool);
    while (state.count > 0 && pages->count < share) {
        trn_shading_page page = pop(&state);
        page.slot = trn_atlas_slots_find(slots, page.key);
        if (page.slot == TRN_NO_SLOT) {
            page.slot = TRN_AWAITED;
            pages->awaited++;
        } else {
            trn_atlas_slots_hold(slots, page.slot);
        }
        pages->list[pages->count++] = page;
        for (int32_t part = 0; part < 4 && page.key.level > 0; part++)
            consider(&state,
                     (trn_tile_key){page.key.layer, page.key.level - 1, 2 * page.key.x + (part & 1),
                                    2 * page.key.z + part / 2});
    }
    pages->coverage = state.count > 0 ? trn_minf(view_weight / state.heap[0].priority, 1) : 1;
    pages->coverage = trn_maxf(pages->coverage, 1 / 64.0F);
    pages->reach = search->reach * pages->coverage;
}

void trn_page_set_retry(trn_page_set *pages)
{
    for (int32_t i = 0; pages->lost > 0; i++) {
        if (pages->list[i].slot == TRN_LOST) {
            pages->list[i].slot = TRN_AWAITED;
            pages->lost--;
            pages->awaited++;
        }
    }
}

void trn_page_set_fetch(trn_page_set *pages, trn_residency *residency, bool in_order,
                        trn_wanted_tiles *wants)
{
    int32_t asked = 0;
    for (int32_t i = 0; i < pages->count && pages->awaited > 0 && asked < TRN_MAX_WANTED; i++) {
        trn_shading_page *page = &pages->list[i];
        if (page->slot != TRN_AWAITED)
            continue;
        /* In order, the page that is waited for has to be the most needed. */
        const float ranked = trn_minf(page->priority, 1e6F) / view_weight;
        const float need = in_order || page->in_view ? ranked : trn_need_of(ranked, false);
        if (in_order && asked > 0 && !residency->crowded)
            trn_wanted_tiles_add(wants, page->key, need);
        else
            page->slot = trn_residency_fetch(residency, pages->pool, page->key, need, wants);
        if (page->slot >= 0) {
            trn_atlas_slots_hold(&residency->pools[pages->pool], page->slot);
            pages->fading = true;
        }
        pages->lost += page->slot == TRN_LOST;
        if (page->slot == TRN_AWAITED)
            asked++;
        else
            pages->awaited--;
    }
}

bool trn_page_set_fade(trn_page_set *pages, trn_residency *residency, float seconds)
{
    const float progress = trn_minf(seconds / fade_seconds, 1);
    const float most = exp2f(seconds / fade_seconds); /* A level in the time of one fade. */
    pages->eased_reach = isinf(most) ? pages->reach
                                     : trn_minf(trn_maxf(pages->reach, pages->eased_reach / most),
                                                pages->eased_reach * most);

    trn_atlas_slots *slots = &residency->pools[pages->pool];
    const int32_t stride = (int32_t)ceilf(progress * UINT8_MAX);
    bool fading = false;
    for (int32_t i = 0; i < pages->count && pages->fading; i++) {
        const int32_t slot = pages->list[i].slot;
        if (slot < 0 || slots->slots[slot].fade == UINT8_MAX)
            continue;
        /* The top page of the slopes has nothing to fade in from. */
        const int32_t fade =
            i == 0 && pages->pool == TRN_POOL_SLOPES ? UINT8_MAX : slots->slots[slot].fade + stride;
        trn_atlas_slots_set_fade(slots, slot, (uint8_t)(fade < UINT8_MAX ? fade : UINT8_MAX));
        fading |= fade < UINT8_MAX;
    }
    pages->fading = fading;
    return fading || pages->eased_reach != pages->reach;
}
