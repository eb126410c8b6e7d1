/* The passes over the heights, and what makes a source's height a final one. */
#include "bake/height_group.h"

#include "bake/ingest.h"
#include "tiles/lattice.h"

/* Shares of the time, for progress. */
static const double ingest_share = 0.35, guide_share = 0.15, coarse_share = 0.02;

/* A map with less relief than this is kept finer in proportion: it will be scaled up to be seen. */
static const double full_relief = 64;

/* A power of two, so that multiples are exact floats; at most 1, so that integers stay exact. */
static float choose_step(double precision, const trn_map *map)
{
    const double relief = (double)map->max_height - map->min_height;
    const double wanted = fmin(precision * fmin(relief / full_relief, 1), 1);
    return wanted > 0x1p-100 ? ldexpf(1, ilogb(wanted)) : 0;
}

/* Adding 2^23 steps to a smaller magnitude rounds it to a step. Larger ones are multiples already.
 */
static void quantise(float *heights, size_t count, float step)
{
    const float limit = step * 0x1p23F;
    for (size_t i = 0; step > 0 && i < count; i++) {
        const float magnitude = fabsf(heights[i]);
        const float shift = trn_bits_float(trn_float_bits(limit) & (0U - (magnitude < limit)));
        const float shifted = magnitude + shift;
        heights[i] = copysignf(shifted - shift, heights[i]) + 0.0F;
    }
}

bool trn_read_ground(const trn_height_bake *ground, trn_bake_worker *worker, terrain_rect rect,
                     trn_height_window *window, terrain_error *error)
{
    const trn_source *source = ground->baker->source;
    if (!trn_read_window(&ground->raster, ground->guided ? &ground->guide : NULL, worker, rect,
                         window, error))
        return false;
    const size_t count = trn_area(window->rect);
    for (size_t i = 0; window->has_voids && !ground->guided && i < count; i++)
        if (window->voids[i])
            window->heights[i] = source->void_height;
    window->has_voids &= source->voids == TRN_VOIDS_HOLE;
    quantise(window->heights, count, ground->step);
    return true;
}

/* To 8 significant bits. It keeps order, so that a block still bounds its children. */
static float round_up(float bound)
{
    const uint32_t dropped = 0xffff;
    return trn_bits_float((trn_float_bits(bound) + dropped) & ~dropped);
}

bool trn_add_ground_tile(const trn_height_bake *ground, trn_bake_worker *worker, trn_tile_key key,
                         trn_tile *tile, terrain_error *error)
{
    trn_block *blocks = tile->ground.blocks;
    for (size_t i = 0; ground->step > 0 && key.level > 0 && i < TRN_COUNT(tile->ground.blocks);
         i++) {
        blocks[i].error = round_up(blocks[i].error);
        blocks[i].bulge = round_up(blocks[i].bulge);
    }
    return trn_add_tile(worker, key, tile, error);
}

typedef struct corner_pass {
    trn_bake_pass pass;
    const trn_height_bake *ground;
} corner_pass;

static bool read_corner(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const trn_height_bake *ground = ((const corner_pass *)worker->pass)->ground;
    trn_height_window *window = (trn_height_window *)worker->scratch;
    const terrain_rect point = {trn_lattice_point(x, TRN_GROUP_SHIFT + 1, ground->layer->width),
                                trn_lattice_point(z, TRN_GROUP_SHIFT + 1, ground->layer->height), 1,
                                1};
    if (!trn_read_ground(ground, worker, point, window, error))
        return false;
    ground->corners[trn_place_in(ground->corner_rect, x, z)] =
        window->heights[trn_place_in(window->rect, point.column, point.row)];
    return true;
}

static bool read_corners(trn_height_bake *ground, terrain_error *error)
{
    if (ground->layer->levels <= TRN_GROUP_SHIFT + 1)
        return true;
    const terrain_rect rect = {0, 0, trn_divide_up(ground->groups_across, 2) + 1,
                               trn_divide_up(ground->groups_down, 2) + 1};
    ground->corner_rect = rect;
    ground->corners = TRN_RESERVE(&ground->baker->host, float, trn_area(rect), error);
    const corner_pass self = {{.baker = ground->baker,
                               .run = read_corner,
                               .across = rect.width,
                               .down = rect.height,
                               .scratch_bytes = sizeof(trn_height_window)},
                              ground};
    return ground->corners && trn_run_bake_pass(&self.pass, error);
}

bool trn_bake_heights(trn_baker *baker, terrain_error *error)
{
    trn_map *map = &baker->map;
    const trn_layer_info *layer = &map->layers[TRN_LAYER_HEIGHTS];
    const double work = (double)layer->width * layer->height;
    trn_height_bake ground = {.baker = baker,
                              .layer = layer,
                              .groups_across = trn_tile_count(layer->width, TRN_GROUP_LEVELS - 1),
                              .groups_down = trn_tile_count(layer->height, TRN_GROUP_LEVELS - 1)};
    if (!trn_ingest(baker, TRN_LAYER_HEIGHTS, work * ingest_share, &ground.raster, error))
        return false;
    ground.step = choose_step(baker->source->precision, map);
    quantise(&map->min_height, 1, ground.step);
    quantise(&map->max_height, 1, ground.step);
    ground.guided = map->voids > 0 && baker->source->voids != TRN_VOIDS_HEIGHT;
    if (ground.guided &&
        !trn_make_guide(baker, &ground.raster, work * guide_share, &ground.guide, error))
        return false;
    trn_reserve_records(&ground);
    const double group_share = 1 - ingest_share - (ground.guided ? guide_share : 0) - coarse_share;
    bool done = read_corners(&ground, error) && trn_bake_groups(&ground, work * group_share, error);
    trn_free(&baker->host, ground.corners);
    for (int32_t level = TRN_GROUP_LEVELS; done && level < layer->levels; level++)
        done = trn_bake_coarse_level(
            &ground, level, ldexp(work * coarse_share * 0.75, 2 * (TRN_GROUP_LEVELS - level)),
            error);
    return done;
}
