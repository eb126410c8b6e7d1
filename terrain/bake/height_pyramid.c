/* The passes over the heights, and what makes a source's height a final one. */
#include "bake/height_pyramid.h"

#include "bake/backdrop_fit.h"
#include "bake/height_group.h"
#include "bake/ingest.h"
#include "tiles/lattice.h"

enum {
    CORNER_STEP = 2 * TRN_GROUP_CELLS
};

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

/* Eases the fill into the backdrop, from a little way outside the data. */
static void join_backdrop(const trn_height_bake *ground, trn_height_window *window)
{
    const int32_t kept = 16, most = TRN_BACKDROP_DISTANCE;
    const terrain_rect rect = window->rect;
    trn_measure_distances(ground->stored, rect, most, window->spare);
    float *height = window->heights;
    const uint16_t *square = window->spare;
    for (int32_t row = rect.row; row < rect.row + rect.height; row++)
        for (int32_t column = rect.column; column < rect.column + rect.width;
             column++, height++, square++) {
            if (*square <= kept * kept)
                continue;
            const float backdrop = trn_backdrop_height(&ground->baker->file.backdrop, column, row);
            if (*square == most * most) {
                *height = backdrop;
                continue;
            }
            const float along = (sqrtf(*square) - (float)kept) / (float)(most - kept);
            *height += (backdrop - *height) * along * along * (3 - 2 * along);
            quantise(height, 1, ground->step);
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
    if (ground->guided && ground->stored.areas)
        join_backdrop(ground, window);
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

float trn_far_corner(const trn_height_bake *ground, int32_t column, int32_t row)
{
    const int64_t number = trn_cell_number(
        &ground->corner_cells, trn_divide_up(column, CORNER_STEP), trn_divide_up(row, CORNER_STEP));
    return number < 0 ? trn_backdrop_height(&ground->baker->file.backdrop, column, row)
                      : ground->corners[number];
}

static bool read_corner(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const trn_height_bake *ground = ((const corner_pass *)worker->pass)->ground;
    trn_height_window *window = (trn_height_window *)worker->scratch;
    const terrain_rect point = {trn_lattice_point(x, TRN_GROUP_SHIFT + 1, ground->layer->width),
                                trn_lattice_point(z, TRN_GROUP_SHIFT + 1, ground->layer->height), 1,
                                1};
    if (!trn_read_ground(ground, worker, point, window, error))
        return false;
    ground->corners[trn_cell_number(&ground->corner_cells, x, z)] =
        window->heights[trn_place_in(window->rect, point.column, point.row)];
    return true;
}

static bool read_corners(trn_height_bake *ground, terrain_error *error)
{
    if (ground->layer->levels <= TRN_GROUP_SHIFT + 1)
        return true;
    trn_bake_memory *memory = &ground->baker->memory;
    const trn_cell_layout grid = {trn_divide_up(ground->groups.across, 2) + 1,
                                  trn_divide_up(ground->groups.down, 2) + 1, CORNER_STEP,
                                  CORNER_STEP};
    /* The last corner is moved back onto the map, by up to a step. */
    if (!trn_cells_near(memory, ground->stored, TRN_BACKDROP_DISTANCE + CORNER_STEP, grid,
                        &ground->corner_cells, error))
        return false;
    ground->corners =
        trn_keep_for_bake(memory, (size_t)ground->corner_cells.count, sizeof(float), error);
    const corner_pass self = {{.baker = ground->baker,
                               .run = read_corner,
                               .tasks = ground->corner_cells,
                               .scratch_bytes = sizeof(trn_height_window)},
                              ground};
    return ground->corners && trn_run_bake_pass(&self.pass, error);
}

/* A map gets a backdrop if that saves most of its groups. Otherwise it is stored whole. */
static bool choose_groups(trn_height_bake *ground, trn_coverage coverage, terrain_error *error)
{
    trn_baker *baker = ground->baker;
    trn_cell_set *groups = &ground->groups;
    const int32_t level = TRN_GROUP_LEVELS - 1;
    if (!trn_tiles_near(baker, TRN_LAYER_HEIGHTS, level, coverage, groups, error))
        return false;
    if (2 * groups->count >= (int64_t)groups->across * groups->down)
        return trn_tiles_near(baker, TRN_LAYER_HEIGHTS, level, ground->stored, groups, error);
    ground->stored = coverage;
    trn_size_backdrop(&baker->file.backdrop, ground->layer);
    baker->file.backdrop.holes = baker->source->voids == TRN_VOIDS_HOLE;
    return true;
}

/* Once the source has been read: settles how its heights are rounded, and its voids filled. */
static void choose_rounding(trn_height_bake *ground)
{
    const trn_source *source = ground->baker->source;
    trn_map_file *file = &ground->baker->file;
    ground->step = choose_step(source->precision, &file->map);
    quantise(&file->map.min_height, 1, ground->step);
    quantise(&file->map.max_height, 1, ground->step);
    ground->guided = file->map.voids > 0 && source->voids != TRN_VOIDS_HEIGHT;
    for (size_t i = 0; !ground->guided && i < TRN_BACKDROP_NODES; i++)
        file->backdrop.nodes[i] = source->void_height;
    quantise(file->backdrop.nodes, TRN_BACKDROP_NODES, ground->step);
}

bool trn_bake_heights(trn_baker *baker, trn_coverage coverage, terrain_error *error)
{
    const trn_layer_info *layer = &baker->file.map.layers[TRN_LAYER_HEIGHTS];
    const double work = (double)layer->width * layer->height;
    trn_height_bake ground = {.baker = baker, .layer = layer};
    if (!choose_groups(&ground, coverage, error) ||
        !trn_start_index(baker, TRN_LAYER_HEIGHTS, ground.stored, error) ||
        !trn_ingest(baker, TRN_LAYER_HEIGHTS, coverage, work * ingest_share, &ground.raster, error))
        return false;
    choose_rounding(&ground);
    const trn_fill_plan plan = {baker, coverage, ground.stored};
    if (ground.guided &&
        !trn_make_guide(&plan, &ground.raster, 0, work * guide_share, &ground.guide, error))
        return false;
    trn_reserve_records(&ground);
    const double group_share = 1 - ingest_share - (ground.guided ? guide_share : 0) - coarse_share;
    bool done = read_corners(&ground, error) && trn_bake_groups(&ground, work * group_share, error);
    for (int32_t level = TRN_GROUP_LEVELS; done && level < layer->levels; level++)
        done = trn_bake_coarse_level(
            &ground, level, ldexp(work * coarse_share * 0.75, 2 * (TRN_GROUP_LEVELS - level)),
            error);
    return done;
}
