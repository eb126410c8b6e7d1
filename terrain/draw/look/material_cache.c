#include "draw/look/material_cache.h"

#include "lod/relief_levels.h"
#include "trn_shader.h"

enum {
    /* What can wait is spread over frames: this many texels in each, or enough to finish in so
     * many. */
    SPARE_TEXELS = 1 << 15,
    MOST_WAITING_FRAMES = 40,
    /* After a jump, in each cache and update. It is about what a fast flight near the ground fills.
     */
    CATCH_UP_TEXELS = 1 << 19,
    /* A multiple of every cache's side. */
    TEXEL_PERIOD = 4096
};

/* A level starts to fill when the ground is this many times its reach away. */
static const float head_start = 1.5F;
/* Metres in one update. */
static const double least_jump = 100;

static const terrain_vertex_layout corner_layout = {2 * sizeof(float), 1, {{TERRAIN_FLOATS, 2, 0}}};
static const terrain_vertex_layout rectangle_layout = {
    sizeof(trn_fill_rectangle),
    2,
    {{TERRAIN_UINTS, 4, 0}, {TERRAIN_UINTS, 4, offsetof(trn_fill_rectangle, first_texel)}}};

const trn_geometry_stages trn_cache_fill_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {trn_shader_cache_fill_vert},
               [TERRAIN_STAGE_FRAGMENT] = {trn_shader_common_glsl, trn_shader_pages_glsl,
                                           trn_shader_fine_edits_glsl, trn_shader_detail_glsl,
                                           trn_shader_surface_glsl,
                                           trn_shader_resident_surface_glsl, TRN_PLACEMENT_PIECES,
                                           trn_shader_relief_glsl, trn_shader_cache_fill_frag}},
    .vertices = &corner_layout,
    .instances = &rectangle_layout,
    .samplers = {{"trn_detail", TERRAIN_SAMPLER_2D}}};

void trn_caches_free(trn_material_caches *caches, terrain_device *device)
{
    trn_texture_free(device, &caches->near.texture);
    trn_texture_free(device, &caches->far.texture);
    trn_buffer_free(device, &caches->corners);
    trn_buffer_free(device, &caches->rectangles);
}

static bool reshape_cache(trn_material_cache *cache, trn_cache_shape shape,
                          terrain_texel_format format, const trn_look *look, terrain_error *error)
{
    const bool same = shape.side == cache->shape.side && shape.levels == cache->shape.levels &&
                      shape.first_level == cache->shape.first_level;
    cache->updates_behind |= !same && cache->shape.levels > 0;
    cache->shape = shape;
    if (same)
        return true;
    terrain_device *device = look->device;
    trn_texture_free(device, &cache->texture);
    memset(cache->windows, 0, sizeof cache->windows);
    if (shape.levels == 0)
        return true;
    cache->texture = (terrain_texture){format, shape.side, shape.side, .slices = shape.levels,
                                       .drawn_into = true};
    device->call->begin_uploads(device, look->restore_state);
    const bool made = device->call->make_texture(device, &cache->texture,
                                                 "the materials (see look.cache_mb)", error);
    device->call->end_uploads(device);
    cache->shape.levels *= made;
    return made;
}

static int32_t last_level_of(const trn_material_cache *cache)
{
    return cache->shape.first_level + cache->shape.levels - 1;
}

/* Returns 1 / the reach of level 0. `nearest` is the distance of the nearest ground. */
static float move_windows(trn_material_cache *cache, const trn_vertex_lattice *lattice,
                          const int32_t centre[2], float nearest)
{
    const float reach = cache->shape.radius * (float)trn_min(lattice->unit[0], lattice->unit[1]);
    cache->finest_level = last_level_of(cache);
    for (int32_t level = last_level_of(cache); level >= cache->shape.first_level; level--) {
        trn_cache_window *window = &cache->windows[level - cache->shape.first_level];
        const float own_reach = ldexpf(reach, level);
        if (own_reach >= nearest)
            cache->finest_level = level;
        if (head_start * own_reach >= nearest || level == last_level_of(cache))
            trn_window_move(window, &cache->shape, level, lattice, centre);
        else if (window->held.high[0] > window->held.low[0])
            *window = (trn_cache_window){0};
    }
    return reach > 0 ? 1 / reach : 0;
}

/* A jump empties most windows. They are filled from the coarsest down, over several updates, and
 * shaders read none that is not full. The allowance grows, so that a moving eye catches up too. */
static void hold_back_levels(trn_material_cache *cache, bool jumped, bool at_once)
{
    const int32_t updates = at_once ? 0 : trn_most(cache->updates_behind, jumped);
    const int32_t texels = cache->shape.side / TRN_CACHE_BLOCKS;
    cache->updates_behind = cache->blocks_ahead = 0;
    if (updates == 0 || cache->shape.levels == 0)
        return;
    int32_t blocks = CATCH_UP_TEXELS / (texels * texels) * (1 + updates / 16);
    for (int32_t level = last_level_of(cache); level >= cache->finest_level; level--) {
        const int32_t missing =
            trn_window_count_missing(&cache->windows[level - cache->shape.first_level]);
        if (missing > blocks && level < last_level_of(cache)) {
            cache->finest_level = level + 1;
            cache->updates_behind = updates + 1;
            cache->blocks_ahead = blocks;
            return;
        }
        blocks = trn_most(blocks - missing, 0);
    }
}

static void describe_levels(const trn_vertex_lattice *lattice, trn_view_uniforms *uniforms)
{
    for (int32_t level = 0; level < TRN_VERTEX_LATTICE_BITS; level++) {
        const double shrink = 1.0 / (1 << level);
        const int64_t within = ((int64_t)TEXEL_PERIOD << level) - 1;
        uniforms->cache_levels[level] =
            (trn_vec4){(float)(shrink / lattice->unit[0]), (float)(shrink / lattice->unit[1]),
                       (float)((double)(uniforms->lattice.x & within) * shrink),
                       (float)((double)(uniforms->lattice.y & within) * shrink)};
    }
}

bool trn_caches_place(trn_material_caches *caches, const trn_look *look,
                      const trn_cache_request *request, const double anchor[3],
                      trn_view_uniforms *uniforms, terrain_error *error)
{
    const trn_lod *lod = request->lod;
    const trn_cache_plan *plan = &lod->caches;
    const bool cached =
        request->for_materials && plan->far.levels > 0 && trn_look_is_high_quality(look);
    trn_cache_shape near = cached || plan->relief_range > 0 ? plan->near : (trn_cache_shape){0};
    if (!cached && plan->relief_range > 0)
        near.levels = plan->relief_end - near.first_level;
    if (!reshape_cache(&caches->near, near, TERRAIN_TEXEL_RG32UI, look, error) ||
        !reshape_cache(&caches->far, cached ? plan->far : (trn_cache_shape){0}, TERRAIN_TEXEL_RGBA8,
                       look, error))
        return false;
    const trn_vertex_lattice *lattice = &lod->tree.surface.lattice;
    const float vertex_reach =
        ldexpf(plan->relief_start, lattice->fraction_bits) / (5 * plan->relief_coarsening);
    uniforms->cache_reach.w = 1 / plan->picture_reach;
    uniforms->pixel_sizes = (trn_vec4){1 / lod->criteria.eye.focal, 1 / (float)plan->far.side,
                                       vertex_reach * vertex_reach, plan->relief_coarsening};
    if (near.levels == 0)
        return true;
    if (caches->look_revision != look->revision) {
        caches->look_revision = look->revision;
        memset(caches->near.windows, 0, sizeof caches->near.windows);
        memset(caches->far.windows, 0, sizeof caches->far.windows);
    }

    int32_t centre[2];
    for (int axis = 0; axis < 2; axis++)
        centre[axis] = (int32_t)trn_fclamp(request->centre[2 * axis] / lattice->unit[axis], 0,
                                           lattice->last[axis]);
    const float flat_radius = lod->criteria.eye.flat_radius;
    const float nearest =
        flat_radius > 0 ? flat_radius : trn_nearest_ground(&lod->tree, request->centre);
    uniforms->cache_reach.x = move_windows(&caches->far, lattice, centre, nearest);
    uniforms->cache_reach.y = move_windows(&caches->near, lattice, centre, nearest);
    const double *former = caches->centre, *now = request->centre;
    const bool jumped =
        hypot(hypot(now[0] - former[0], now[2] - former[2]), now[1] - former[1]) > least_jump;
    memcpy(caches->centre, now, sizeof caches->centre);
    hold_back_levels(&caches->far, jumped, request->at_once);
    hold_back_levels(&caches->near, jumped, request->at_once);
    uniforms->cache_reach.z = 1 / (6 * (float)trn_max(lattice->unit[0], lattice->unit[1]));
    uniforms->cache_near = (trn_ivec4){caches->near.finest_level, last_level_of(&caches->near),
                                       near.side, plan->relief_end};
    uniforms->cache_far = (trn_ivec4){caches->far.finest_level, last_level_of(&caches->far),
                                      plan->far.side, plan->far.first_level};
    uniforms->layout.z = near.first_level;
    uniforms->layout.w = plan->relief_finest;
    describe_levels(lattice, uniforms);

    const float far = trn_minf(plan->far_distance, 2e30F);
    uniforms->relief = (trn_vec4){plan->relief_range > 0 ? plan->relief_range : 1,
                                  1 / trn_maxf(plan->relief_start, 1e-9F),
                                  (float)trn_most(caches->near.finest_level, plan->relief_finest),
                                  (float)caches->near.finest_level};
    uniforms->relief_centre =
        (trn_vec4){(float)(request->centre[0] - anchor[0]), (float)(request->centre[2] - anchor[2]),
                   far, isinf(plan->far_distance) ? 1e-30F : 1 / (far - plan->near_distance)};
    return true;
}

/* In the levels from `first_level` to `last_level`. The area is in samples of the map. */
static void outdate(trn_material_caches *caches, const trn_lod *lod, const double low[2],
                    const double high[2], int32_t first_level, int32_t last_level, bool urgent)
{
    const trn_vertex_lattice *lattice = &lod->tree.surface.lattice;
    trn_span2 area;
    for (int axis = 0; axis < 2; axis++) {
        area.low[axis] =
            (int32_t)trn_fclamp(ldexp(low[axis], lattice->fraction_bits), 0, lattice->last[axis]);
        area.high[axis] =
            (int32_t)trn_fclamp(ldexp(high[axis], lattice->fraction_bits), 0, lattice->last[axis]);
    }
    for (int far = 0; far < 2; far++) {
        trn_material_cache *cache = far ? &caches->far : &caches->near;
        for (int32_t i = trn_most(first_level - cache->shape.first_level, 0);
             i < cache->shape.levels && cache->shape.first_level + i <= last_level; i++)
            trn_window_outdate(&cache->windows[i], &cache->shape, cache->shape.first_level + i,
                               area, urgent);
    }
}

void trn_caches_note_tile(trn_material_caches *caches, const trn_lod *lod, trn_tile_key key)
{
    const trn_map *map = trn_world_map(lod->residency->world);
    const trn_vertex_lattice *lattice = &lod->tree.surface.lattice;
    if (caches->near.shape.levels == 0)
        return;
    const double *placement = trn_layer_placement(map, key.layer);
    const double side = ldexp(TRN_TILE_CELLS, key.level);
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        const double *row = &placement[3 * axis];
        const double middle = row[0] + side * (row[1] * (key.x + 0.5) + row[2] * (key.z + 0.5));
        const double half = (side / 2 + 1) * (fabs(row[1]) + fabs(row[2]));
        low[axis] = middle - half;
        high[axis] = middle + half;
    }
    /* Coarser levels of the caches read coarser tiles. Imagery matters only to the relief. */
    const double units =
        trn_layer_texel(map, key.layer) / sqrt(lattice->unit[0] * lattice->unit[1]);
    const int32_t last = key.level + (int32_t)ceil(log2(units) - 0.01);
    outdate(caches, lod, low, high, 0,
            key.layer == TRN_LAYER_COLOUR ? trn_least(last, lod->caches.relief_end - 1) : last,
            false);
}

static void outdate_fine(trn_material_caches *caches, const trn_lod *lod, trn_fine_rect rect,
                         int32_t first_level, int32_t last_level, bool urgent)
{
    const double cells = 1.0 / (1 << trn_world_ground(lod->residency->world)->fine.lattice.shift);
    outdate(caches, lod, (double[]){rect.x0 * cells, rect.z0 * cells},
            (double[]){rect.x1 * cells, rect.z1 * cells}, first_level, last_level, urgent);
}

void trn_caches_note_edit(trn_material_caches *caches, const trn_lod *lod, const trn_change *change)
{
    const trn_fine_lattice *lattice = &trn_world_ground(lod->residency->world)->fine.lattice;
    if (trn_public_changes(change->kinds) & (TERRAIN_CHANGE_SURFACE | TERRAIN_CHANGE_PAINT))
        outdate_fine(caches, lod, trn_fine_grow(trn_reach_of_change(lattice, change), 1), 0,
                     TRN_VERTEX_LATTICE_BITS, true);
}

void trn_caches_note_fine_page(trn_material_caches *caches, const trn_lod *lod,
                               const trn_fine_arrival *page)
{
    if (caches->near.shape.levels == 0)
        return;
    const int32_t level = page->level + lod->tree.surface.lattice.fraction_bits -
                          trn_world_ground(lod->residency->world)->fine.lattice.shift;
    outdate_fine(caches, lod, page->rect, page->level > 0 ? level : 0, level, page->edited);
    /* It stands in for finer pages only beyond their reach, where those are seldom missed. */
    if (page->level > 0 && (lod->fine.coverage < 1 || !page->edited))
        outdate_fine(caches, lod, page->rect, page->level > 2 ? level - 2 : 0, level - 1, false);
}

static int32_t count_work(const trn_material_cache *cache, bool in_use)
{
    int32_t blocks = 0;
    in_use &= cache->updates_behind == 0;
    for (int32_t i = in_use ? trn_most(cache->finest_level - cache->shape.first_level, 0) : 0;
         i < cache->shape.levels; i++)
        blocks += trn_window_count_work(&cache->windows[i]);
    return blocks;
}

bool trn_caches_have_work(const trn_material_caches *caches, bool in_use)
{
    return count_work(&caches->near, in_use) > 0 || count_work(&caches->far, in_use) > 0;
}

static terrain_handle find_fill_pipeline(trn_look *look, uint32_t switches, bool far,
                                         terrain_error *error)
{
    terrain_device *device = look->device;
    for (size_t i = 0; i < TRN_COUNT(look->fill_pipelines) && switches != look->fill_switches;
         i++) {
        device->call->release(device, TERRAIN_RESOURCE_PIPELINE, look->fill_pipelines[i]);
        look->fill_pipelines[i] = 0;
    }
    look->fill_switches = switches;
    const trn_program_desc desc = {&trn_cache_fill_stages,
                                   .switches = switches | (far ? TRN_FAR_CACHE : 0U)};
    if (!look->fill_pipelines[far])
        look->fill_pipelines[far] = trn_make_pipeline(device, desc, error);
    return look->fill_pipelines[far];
}

static bool draw_rectangles(trn_material_caches *caches, terrain_device *device,
                            const trn_fill_rectangle *rectangles, int32_t count,
                            terrain_error *error)
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    caches->rectangles.streamed = true;
    return (caches->corners.room ||
            device->call->write_buffer(device, &caches->corners, corners, sizeof corners,
                                       "a rectangle", error)) &&
           device->call->write_buffer(device, &caches->rectangles, rectangles,
                                      (size_t)count * sizeof *rectangles, "a list of rectangles",
                                      error) &&
           device->call->draw(
               device,
               &(terrain_draw_call){.vertices = {&corner_layout, caches->corners.handle, 0},
                                    .instances = {&rectangle_layout, caches->rectangles.handle, 0},
                                    .count = TRN_COUNT(corners),
                                    .instance_count = count},
               error);
}

static bool fill_cache(trn_material_caches *caches, trn_material_cache *cache,
                       terrain_device *device, bool at_once, terrain_error *error)
{
    const int32_t texels = cache->shape.side / TRN_CACHE_BLOCKS;
    int32_t spare =
        trn_most(SPARE_TEXELS / (texels * texels), count_work(cache, false) / MOST_WAITING_FRAMES);
    int32_t unlimited = INT32_MAX;
    for (int32_t i = 0; i < cache->shape.levels; i++) {
        const int32_t level = cache->shape.first_level + i;
        const bool in_use = level >= cache->finest_level;
        trn_fill_rectangle rectangles[TRN_MOST_FILL_RECTANGLES];
        const bool is_next = cache->updates_behind > 0 && level == cache->finest_level - 1;
        int32_t *optional = is_next             ? &cache->blocks_ahead
                            : at_once && in_use ? &unlimited
                                                : &spare;
        const int32_t count = trn_window_take_work(&cache->windows[i], &cache->shape, level, in_use,
                                                   optional, rectangles);
        if (count == 0)
            continue;
        device->call->set_target(device, &cache->texture, i);
        if (!draw_rectangles(caches, device, rectangles, count, error))
            return false;
    }
    return true;
}

bool trn_caches_fill(trn_material_caches *caches, trn_look *look, uint32_t switches, bool at_once,
                     terrain_bindings *bindings, terrain_error *error)
{
    const terrain_raster_state raster = {.colour = TERRAIN_COLOUR_ALL_TARGETS, .two_sided = true};
    bool filled = trn_look_bind_materials(look, bindings, error);
    for (int far = 0; far < 2 && filled; far++) {
        trn_material_cache *cache = far ? &caches->far : &caches->near;
        if (count_work(cache, false) == 0)
            continue;
        const terrain_handle pipeline = find_fill_pipeline(look, switches, far, error);
        if (pipeline)
            look->device->call->use_pipeline(look->device, pipeline, &raster, bindings);
        filled = pipeline && fill_cache(caches, cache, look->device, at_once, error);
    }
    /* Some blocks were taken off the masks and never drawn. */
    if (!filled)
        caches->look_revision = 0;
    return filled;
}

void trn_caches_bind(const trn_material_caches *caches, terrain_bindings *bindings)
{
    bindings->textures[TRN_SLOT_NEAR_CACHE] =
        trn_bind_texture(&caches->near.texture, TERRAIN_FILTER_NEAREST);
    bindings->textures[TRN_SLOT_FAR_CACHE] =
        trn_bind_texture(&caches->far.texture, TERRAIN_FILTER_TILING);
}

uint64_t trn_caches_bytes(const trn_material_caches *caches)
{
    return trn_cache_bytes(&caches->near.shape, 8) + trn_cache_bytes(&caches->far.shape, 4);
}
