#include "lod/fine_pool.h"

static const trn_fine_rect WITH_BORDER = {-TRN_FINE_PAGE_BORDER, -TRN_FINE_PAGE_BORDER,
                                          TRN_FINE_PAGE_SIDE + TRN_FINE_PAGE_BORDER,
                                          TRN_FINE_PAGE_SIDE + TRN_FINE_PAGE_BORDER};
static const trn_fine_rect WITHOUT_BORDER = {0, 0, TRN_FINE_PAGE_SIDE, TRN_FINE_PAGE_SIDE};

bool trn_fine_pool_open(trn_fine_pool *pool, terrain_world *world, int32_t capacity,
                        trn_fine_upload_fn upload, trn_uploader *uploader, terrain_error *error)
{
    const trn_host *host = trn_world_host(world);
    pool->ground = trn_world_ground(world);
    pool->upload = upload;
    pool->uploader = uploader;
    pool->states = TRN_NEW(host, trn_fine_slot, (size_t)capacity, error);
    if (pool->states && trn_atlas_slots_init(&pool->slots, host, capacity, error))
        return true;
    trn_fine_pool_free(pool, host);
    return false;
}

void trn_fine_pool_free(trn_fine_pool *pool, const trn_host *host)
{
    trn_atlas_slots_free(&pool->slots, host);
    trn_free(host, pool->states);
    pool->slots = (trn_atlas_slots){0};
    pool->states = NULL;
}

static int32_t point_of(const trn_fine_lattice *lattice, trn_tile_key page, int axis, int32_t index)
{
    const int64_t point = ((int64_t)(axis ? page.z : page.x) * TRN_FINE_PAGE_SIDE + index) *
                          ((int64_t)1 << page.level);
    return point < 0 ? 0 : point < lattice->last[axis] ? (int32_t)point : lattice->last[axis];
}

static trn_fine_rect points_of(const trn_fine_lattice *lattice, trn_tile_key page,
                               trn_fine_rect part)
{
    return (trn_fine_rect){point_of(lattice, page, 0, part.x0), point_of(lattice, page, 1, part.z0),
                           point_of(lattice, page, 0, part.x1),
                           point_of(lattice, page, 1, part.z1)};
}

trn_fine_rect trn_fine_page_points(const trn_fine_lattice *lattice, trn_tile_key page)
{
    return points_of(lattice, page, WITH_BORDER);
}

trn_tile_key trn_tile_under_fine_page(const trn_fine_lattice *lattice, trn_tile_key page)
{
    const int32_t level = trn_most(page.level - lattice->shift, 0);
    const int32_t shift =
        TRN_TILE_SHIFT - TRN_FINE_PAGE_SHIFT + level + lattice->shift - page.level;
    return trn_height_key(level, page.x >> shift, page.z >> shift);
}

/* Which of a page's points lie in a rectangle. Those beyond the map repeat its rim. */
static trn_fine_rect part_in(const trn_fine_lattice *lattice, trn_tile_key page, trn_fine_rect rect)
{
    const int32_t west = page.x * TRN_FINE_PAGE_SIDE, north = page.z * TRN_FINE_PAGE_SIDE;
    const int32_t far = INT32_MAX / 2;
    return (trn_fine_rect){rect.x0 == 0 ? -far : trn_level_sample(rect.x0, page.level) - west,
                           rect.z0 == 0 ? -far : trn_level_sample(rect.z0, page.level) - north,
                           rect.x1 == lattice->last[0] ? far : (rect.x1 >> page.level) - west,
                           rect.z1 == lattice->last[1] ? far : (rect.z1 >> page.level) - north};
}

static bool widen(trn_fine_rect *stale, trn_fine_rect part)
{
    if (!trn_fine_rect_is_empty(part))
        *stale = trn_fine_union(*stale, part);
    return !trn_fine_rect_is_empty(part);
}

static void set_parts(trn_fine_pool *pool, int32_t slot, uint8_t parts, bool readable)
{
    const uint8_t before = pool->slots.slots[slot].fade;
    const uint8_t after = readable ? before | parts : before & (uint8_t)~parts;
    if (after != before)
        trn_atlas_slots_set_fade(&pool->slots, slot, after);
}

static void outdate_page(trn_fine_pool *pool, int32_t slot, trn_fine_rect rect, uint32_t kinds)
{
    trn_fine_slot *state = &pool->states[slot];
    const trn_fine_rect part =
        part_in(&pool->ground->fine.lattice, pool->slots.slots[slot].key, rect);
    if (trn_fine_rect_is_empty(part))
        return;
    if (kinds & TRN_HOLDS_HEIGHTS &&
        widen(&state->stale_heights, trn_fine_overlap(part, WITH_BORDER)) && state->mesh_holds == 0)
        set_parts(pool, slot, TRN_FINE_HAS_HEIGHTS, false);
    /* A slope reads the points beside its own. */
    if (!widen(&state->stale_shading, trn_fine_overlap(trn_fine_grow(part, 1), WITHOUT_BORDER)))
        return;
    state->edited = true;
    pool->staleness++;
    if (state->shading_holds == 0)
        set_parts(pool, slot, TRN_FINE_HAS_SHADING, false);
}

void trn_fine_pool_outdate(trn_fine_pool *pool, const trn_change *change)
{
    const uint32_t drawn = TRN_HOLDS_SURFACE | TRN_HOLDS_PAINT | TRN_CHANGED_SAMPLES;
    if (!(change->kinds & drawn) || pool->slots.filled == 0)
        return;
    const trn_fine_lattice *lattice = &pool->ground->fine.lattice;
    const trn_fine_rect rect =
        change->kinds & TRN_CHANGED_SAMPLES ? trn_reach_of_change(lattice, change) : change->rect;
    const int32_t levels = lattice->shift + pool->ground->streamer.top_level + 1;
    const int32_t across = (rect.x1 - rect.x0) / TRN_FINE_PAGE_SIDE + 2;
    const int32_t down = (rect.z1 - rect.z0) / TRN_FINE_PAGE_SIDE + 2;
    if ((int64_t)across * down > pool->slots.filled) {
        for (int32_t slot = 0; slot < pool->slots.capacity; slot++)
            if (pool->slots.slots[slot].filled)
                outdate_page(pool, slot, rect, change->kinds);
        return;
    }
    for (int32_t level = 0; level < levels; level++) {
        const trn_fine_rect near =
            trn_fine_grow(trn_fine_squares_of(rect, level), TRN_FINE_PAGE_BORDER + 1);
        for (int32_t z = trn_most(near.z0, 0) / TRN_FINE_PAGE_SIDE;
             z <= near.z1 / TRN_FINE_PAGE_SIDE; z++)
            for (int32_t x = trn_most(near.x0, 0) / TRN_FINE_PAGE_SIDE;
                 x <= near.x1 / TRN_FINE_PAGE_SIDE; x++) {
                const int32_t slot =
                    trn_atlas_slots_find(&pool->slots, trn_height_key(level, x, z));
                if (slot != TRN_NO_SLOT)
                    outdate_page(pool, slot, rect, change->kinds);
            }
    }
}

static void renew_heights(trn_fine_pool *pool, int32_t slot)
{
    trn_fine_slot *state = &pool->states[slot];
    if (trn_fine_rect_is_empty(state->stale_heights))
        return;
    pool->upload(pool->uploader, slot, pool->slots.slots[slot].key, state->stale_heights, NULL);
    state->stale_heights = TRN_NO_FINE_RECT;
    set_parts(pool, slot, TRN_FINE_HAS_HEIGHTS, true);
}

void trn_fine_pool_renew_meshes(trn_fine_pool *pool)
{
    for (int32_t slot = 0; slot < pool->slots.capacity; slot++)
        if (pool->states[slot].mesh_holds > 0)
            renew_heights(pool, slot);
}

int32_t trn_fine_pool_hold(trn_fine_pool *pool, trn_tile_key page, bool for_mesh)
{
    int32_t slot = trn_atlas_slots_find(&pool->slots, page);
    if (slot == TRN_NO_SLOT) {
        if (!trn_atlas_slots_have_room(&pool->slots))
            return TRN_NO_SLOT;
        slot = trn_atlas_slots_claim(&pool->slots, page);
        pool->states[slot] =
            (trn_fine_slot){.stale_heights = WITH_BORDER, .stale_shading = WITHOUT_BORDER};
    }
    trn_atlas_slots_hold(&pool->slots, slot);
    (*(for_mesh ? &pool->states[slot].mesh_holds : &pool->states[slot].shading_holds))++;
    if (for_mesh)
        renew_heights(pool, slot);
    return slot;
}

void trn_fine_pool_release(trn_fine_pool *pool, int32_t slot, bool for_mesh)
{
    trn_fine_slot *state = &pool->states[slot];
    (*(for_mesh ? &state->mesh_holds : &state->shading_holds))--;
    trn_atlas_slots_release(&pool->slots, slot);
    if (state->shading_holds == 0 && !trn_fine_rect_is_empty(state->stale_shading))
        set_parts(pool, slot, TRN_FINE_HAS_SHADING, false);
}

void trn_fine_pool_shade(trn_fine_pool *pool, int32_t slot, const trn_height_tile *tile)
{
    trn_fine_slot *state = &pool->states[slot];
    const trn_tile_key page = pool->slots.slots[slot].key;
    renew_heights(pool, slot);
    if (trn_fine_rect_is_empty(state->stale_shading))
        return;
    pool->upload(pool->uploader, slot, page, state->stale_shading, tile);
    const bool was_shown = pool->slots.slots[slot].fade & TRN_FINE_HAS_SHADING;
    const trn_fine_rect part = was_shown ? trn_fine_grow(state->stale_shading, 1) : WITHOUT_BORDER;
    if (pool->arrival_count < TRN_MOST_FINE_ARRIVALS)
        pool->arrivals[pool->arrival_count] = (trn_fine_arrival){
            points_of(&pool->ground->fine.lattice, page, part), page.level, state->edited};
    pool->arrival_count++;
    state->stale_shading = TRN_NO_FINE_RECT;
    state->edited = false;
    set_parts(pool, slot, TRN_FINE_HAS_SHADING, true);
}
