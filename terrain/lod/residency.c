#include "lod/residency.h"

#include <math.h>

/* An outdated page shows at once, so it loads ahead of most others. */
static const float stale_need = 64;

int32_t trn_pool_demand(const trn_map *map, trn_pool pool)
{
    int64_t tiles = 0;
    for (trn_layer layer = 0; layer < TRN_LAYER_COUNT; layer++) {
        const trn_layer_info *info = &map->layers[layer];
        if ((layer == TRN_LAYER_HEIGHTS) == (pool == TRN_POOL_IMAGES))
            continue;
        for (int32_t level = 0; level < info->levels; level++)
            tiles +=
                (int64_t)trn_tile_count(info->width, level) * trn_tile_count(info->height, level);
    }
    return tiles < INT32_MAX ? (int32_t)tiles : INT32_MAX;
}

/* Two more are pinned for a moment during an upload. */
static int32_t pins_allowed(const trn_residency *residency)
{
    return trn_world_pin_limit(residency->world) - 2;
}

/* An atlas has whole rows of slots, so it may stop short of a limit by less than one row. */
static bool reaches(int32_t capacity, int32_t limit)
{
    return capacity + sqrt(limit) >= limit;
}

bool trn_residency_init(trn_residency *residency, terrain_world *world,
                        const int32_t capacities[TRN_POOL_COUNT], trn_upload_fn upload,
                        trn_uploader *uploader, terrain_error *error)
{
    residency->world = world;
    trn_world_count_pinner(world, 1);
    residency->upload = upload;
    residency->uploader = uploader;
    for (int pool = 0; pool < TRN_POOL_COUNT; pool++)
        residency->limited_by[pool] =
            reaches(capacities[pool], TRN_MAX_SLOTS) ? TERRAIN_BUDGET_GPU_TILES
            : pool == TRN_POOL_HEIGHTS && reaches(capacities[pool], pins_allowed(residency))
                ? TERRAIN_BUDGET_RAM
                : TERRAIN_BUDGET_GPU_MEMORY;
    for (int pool = 0; pool < TRN_POOL_COUNT; pool++)
        if (!trn_atlas_slots_init(&residency->pools[pool], trn_world_host(world), capacities[pool],
                                  error))
            return false;
    return true;
}

void trn_residency_free(trn_residency *residency)
{
    if (!residency->world)
        return;
    trn_world_count_pinner(residency->world, -1);
    for (int32_t slot = 0; slot < TRN_MAX_SLOTS; slot++)
        if (residency->heights[slot])
            trn_world_unpin(residency->world, residency->heights[slot]);
    for (int pool = 0; pool < TRN_POOL_COUNT; pool++)
        trn_atlas_slots_free(&residency->pools[pool], trn_world_host(residency->world));
    trn_fine_pool_free(&residency->fine, trn_world_host(residency->world));
}

/* The tiles of a level that hold any of some samples, in their borders too. */
static trn_fine_rect tiles_over(terrain_rect rect, int32_t level)
{
    const int32_t before = TRN_TILE_BORDER + 1;
    return (trn_fine_rect){
        trn_most(trn_level_sample(rect.column, level) - before, 0) >> TRN_TILE_SHIFT,
        trn_most(trn_level_sample(rect.row, level) - before, 0) >> TRN_TILE_SHIFT,
        (trn_level_sample(rect.column + rect.width - 1, level) + TRN_TILE_BORDER) >> TRN_TILE_SHIFT,
        (trn_level_sample(rect.row + rect.height - 1, level) + TRN_TILE_BORDER) >> TRN_TILE_SHIFT};
}

static void add_rows(trn_tile_rows *rows, int32_t first, int32_t end)
{
    *rows = (trn_tile_rows){(int16_t)(rows->end ? trn_least(rows->first, first) : first),
                            (int16_t)trn_most(rows->end, end)};
}

/* The rows after the map's last repeat it. */
static void mark_rows(const trn_layer_info *heights, terrain_rect rect, trn_tile_key key,
                      trn_tile_rows *rows)
{
    const int32_t top = key.z * TRN_TILE_CELLS - TRN_TILE_BORDER, end = rect.row + rect.height;
    add_rows(
        rows, rect.row == 0 ? 0 : trn_clamp((rect.row >> key.level) - top, 0, TRN_TILE_SIDE - 1),
        end == heights->height ? TRN_TILE_SIDE
                               : trn_clamp(((end - 1) >> key.level) + 1 - top, 1, TRN_TILE_SIDE));
}

static void mark_tiles_over(const trn_layer_info *heights, const trn_atlas_slots *pool,
                            terrain_rect rect, trn_tile_rows *marks)
{
    const bool is_large = rect.width > TRN_TILE_CELLS || rect.height > TRN_TILE_CELLS;
    for (int32_t slot = 0; is_large && slot < pool->capacity; slot++) {
        const trn_tile_key key = pool->slots[slot].key;
        if (pool->slots[slot].filled &&
            trn_fine_rects_meet(tiles_over(rect, key.level),
                                (trn_fine_rect){key.x, key.z, key.x, key.z}))
            mark_rows(heights, rect, key, &marks[slot]);
    }
    for (int32_t level = 0; !is_large && level < heights->levels; level++) {
        const trn_fine_rect tiles = tiles_over(rect, level);
        for (int32_t z = tiles.z0; z <= tiles.z1; z++)
            for (int32_t x = tiles.x0; x <= tiles.x1; x++) {
                const int32_t slot = trn_atlas_slots_find(pool, trn_height_key(level, x, z));
                if (slot != TRN_NO_SLOT)
                    mark_rows(heights, rect, pool->slots[slot].key, &marks[slot]);
            }
    }
}

static void set_current(trn_residency *residency, int32_t slot)
{
    residency->stale_count -= residency->stale[slot].end != 0;
    residency->stale[slot] = (trn_tile_rows){0};
}

static void take_edits(trn_residency *residency)
{
    const trn_atlas_slots *heights = &residency->pools[TRN_POOL_HEIGHTS];
    const trn_atlas_slots *slopes = &residency->pools[TRN_POOL_SLOPES];
    const trn_layer_info *layer = &trn_world_map(residency->world)->layers[TRN_LAYER_HEIGHTS];
    trn_tile_rows edited[TRN_MAX_SLOTS] = {{0}};
    trn_change change;
    while (trn_world_next_change(residency->world, &residency->edit_revision, &change)) {
        trn_fine_pool_outdate(&residency->fine, &change);
        if (!(change.kinds & TRN_CHANGED_SAMPLES))
            continue;
        const terrain_rect rect =
            trn_samples_round(&trn_world_ground(residency->world)->fine.lattice, change.rect);
        mark_tiles_over(layer, heights, rect, edited);
        mark_tiles_over(layer, slopes, rect, residency->stale);
    }
    residency->stale_count = 0;
    for (int32_t slot = 0; slot < slopes->capacity; slot++)
        residency->stale_count += residency->stale[slot].end != 0;
    trn_fine_pool_renew_meshes(&residency->fine);
    /* All at once, and outside the limit on arrivals: tiles that disagreed would crack. */
    for (int32_t slot = 0; slot < heights->capacity; slot++)
        if (edited[slot].end)
            residency->upload(residency->uploader, TRN_POOL_HEIGHTS, slot, heights->slots[slot].key,
                              residency->heights[slot], edited[slot]);
}

/* Leaves other renderers of the world their share of its RAM. */
static void give_up_spare_pins(trn_residency *residency)
{
    trn_atlas_slots *heights = &residency->pools[TRN_POOL_HEIGHTS];
    while (heights->filled > 1 && heights->filled > pins_allowed(residency)) {
        const int32_t slot = trn_atlas_slots_drop_oldest(heights);
        if (slot == TRN_NO_SLOT)
            return;
        trn_world_unpin(residency->world, residency->heights[slot]);
        residency->heights[slot] = NULL;
    }
}

/* Pins the tile and counts an upload, or says why not. */
static trn_tile_state admit(trn_residency *residency, trn_tile_key key, float need,
                            trn_wanted_tiles *wants, const trn_tile **tile)
{
    const trn_tile_state state = trn_world_pin(residency->world, key, tile);
    if (state == TRN_TILE_FAILED) {
        trn_wanted_tiles_add_unreadable(wants, key);
        return state;
    }
    if (state == TRN_TILE_READY && residency->uploads_left > 0) {
        residency->uploads_left--;
        residency->uploads_made++;
        return state;
    }
    if (state == TRN_TILE_READY)
        trn_world_unpin(residency->world, *tile);
    trn_wanted_tiles_add(wants, key, need);
    return TRN_TILE_ABSENT;
}

static void refresh_page(trn_residency *residency, int32_t slot, trn_wanted_tiles *wants)
{
    const trn_tile_key key = residency->pools[TRN_POOL_SLOPES].slots[slot].key;
    const trn_tile *tile = NULL;
    const trn_tile_state state = admit(residency, key, stale_need, wants, &tile);
    if (state == TRN_TILE_READY) {
        residency->upload(residency->uploader, TRN_POOL_SLOPES, slot, key, tile,
                          residency->stale[slot]);
        trn_world_unpin(residency->world, tile);
        set_current(residency, slot);
    }
}

/* Finest first, as that is what the eye is near, and with half of the uploads at most, so that
 * steady digging does not stop all streaming. */
static void refresh_pages(trn_residency *residency, trn_wanted_tiles *wants)
{
    const trn_atlas_slots *slopes = &residency->pools[TRN_POOL_SLOPES];
    uint32_t levels = 0;
    for (int32_t slot = 0; slot < slopes->capacity; slot++)
        if (residency->stale[slot].end && slopes->slots[slot].holds > 0)
            levels |= 1U << slopes->slots[slot].key.level;
    const int32_t kept = residency->uploads_left / 2;
    residency->uploads_left -= kept;
    for (int32_t level = 0; levels >> level; level++)
        for (int32_t slot = 0; slot < slopes->capacity && levels >> level & 1; slot++)
            if (residency->stale[slot].end && slopes->slots[slot].holds > 0 &&
                slopes->slots[slot].key.level == level)
                refresh_page(residency, slot, wants);
    residency->uploads_left += kept;
}

void trn_residency_begin(trn_residency *residency, const trn_world_state *state, int32_t uploads,
                         trn_wanted_tiles *wants)
{
    residency->uploads_left = uploads > residency->views ? uploads / residency->views : 1;
    residency->crowded = false;
    give_up_spare_pins(residency);
    if (residency->edit_revision != state->edit_revision)
        take_edits(residency);
    if (residency->reshaped != state->shape_revision) {
        const trn_fine_lattice *lattice = &trn_world_ground(residency->world)->fine.lattice;
        trn_fine_pool_outdate(&residency->fine,
                              &(trn_change){trn_fine_whole(lattice), TRN_CHANGED_SAMPLES, 0});
        residency->reshaped = state->shape_revision;
    }
    if (residency->stale_count > 0)
        refresh_pages(residency, wants);
}

int32_t trn_residency_fetch(trn_residency *residency, trn_pool pool, trn_tile_key key, float need,
                            trn_wanted_tiles *wants)
{
    trn_atlas_slots *slots = &residency->pools[pool];
    int32_t slot = trn_atlas_slots_find(slots, key);
    if (slot != TRN_NO_SLOT)
        return slot;
    if (!trn_atlas_slots_have_room(slots)) {
        residency->crowded = true;
        return TRN_AWAITED;
    }
    if (pool == TRN_POOL_HEIGHTS)
        give_up_spare_pins(residency);
    const trn_tile *tile = NULL;
    const trn_tile_state state = admit(residency, key, need, wants, &tile);
    if (state != TRN_TILE_READY)
        return state == TRN_TILE_FAILED ? TRN_LOST : TRN_AWAITED;

    slot = trn_atlas_slots_claim(slots, key);
    residency->upload(residency->uploader, pool, slot, key, tile, TRN_ALL_ROWS);
    if (pool == TRN_POOL_SLOPES)
        set_current(residency, slot);
    const trn_tile *spare = tile;
    if (pool == TRN_POOL_HEIGHTS) {
        spare = residency->heights[slot];
        residency->heights[slot] = tile;
    }
    if (spare)
        trn_world_unpin(residency->world, spare);
    return slot;
}

int32_t trn_residency_share(const trn_residency *residency, trn_pool pool)
{
    int32_t capacity = residency->pools[pool].capacity;
    if (pool == TRN_POOL_HEIGHTS && capacity > pins_allowed(residency))
        capacity = pins_allowed(residency);
    if (capacity >= trn_pool_demand(trn_world_map(residency->world), pool))
        return INT32_MAX;
    const int32_t share = capacity / residency->views;
    return share > 1 ? share : 1;
}

terrain_budget trn_residency_budget(const trn_residency *residency, trn_pool pool)
{
    /* A renderer's share of the RAM shrinks when another is made. */
    return pool == TRN_POOL_HEIGHTS && residency->pools[pool].capacity > pins_allowed(residency)
               ? TERRAIN_BUDGET_RAM
               : residency->limited_by[pool];
}
