/* Rays descend the quadtree of blocks, nearest quarter first. Each block's range of heights cuts
 * the ray shorter, and the walk then jumps to the smallest square that holds what is left. */
#include "query/fine_crossing.h"
#include "query/ground_queries.h"

enum {
    BLOCK_SHIFT = 2, /* A square of 1 << (level + BLOCK_SHIFT) cells is a block of that level. */
    ESTIMATE_STEPS = 4,
    /* Besides the tile that stopped it, an estimate asks for a few more of those in its way. */
    ESTIMATE_REQUESTS = 4,
    MAX_ATTEMPTS = 4
};

/* The cubic leaves the range of its 16 samples by at most this share of it. */
static const double OVERSHOOT = (1.25 * 1.25 - 1) / 2;

typedef struct cell_square {
    int32_t shift; /* It is 1 << shift cells a side, */
    int32_t x, z;  /* and these count such squares. */
} cell_square;

typedef struct ray_walk {
    trn_ground_reader reader;
    const trn_surface *surface;
    trn_cell_ray ray;
    double metres_per_column, metres_per_row; /* 0 if the ray does not move that way. */
    trn_height_range whole;                   /* Bounds all of the surface. */
    bool edited;        /* Brushes or shapes have changed the surface somewhere. */
    bool coarse_bounds; /* Blocks above level 0 bound what is under them. */

    /* Once the ray has come to a tile that it cannot have, it goes on over coarser data. */
    bool estimating;
    int requests_left;
    terrain_answer lack;

    double t;
    trn_slope slope;
} ray_walk;

static trn_height_range range_of(const ray_walk *c, const trn_block *block, int32_t level)
{
    const trn_live_ground *ground = c->reader.ground;
    double bulge = 0;
    if (c->surface->cubic) {
        /* A callback's coarse bulge is a guess, but the slope that it states is a bound. */
        const bool guessed = level > 0 && !ground->streamer.map->exact && c->coarse_bounds;
        bulge = 1.001 * block->bulge + (guessed ? 3 * OVERSHOOT * ground->promise.rise : 0);
    }
    return trn_displaced_range(c->surface, block->low - bulge, block->high + bulge);
}

/* A callback's coarse block is bounded by the slope from its own samples. If one of those is a
 * void's filling, it says nothing of the ground round it. */
static inline bool rests_on_filling(const ray_walk *c, int32_t slot, int32_t level, int32_t block)
{
    return !c->reader.ground->streamer.map->exact && level > 0 &&
           trn_tile_in_slot(&c->reader, slot)->ground.block_holes[block] & TRN_SOME_HOLE;
}

static trn_height_range range_of_map(const ray_walk *c)
{
    const trn_live_ground *ground = c->reader.ground;
    if (c->coarse_bounds && (ground->streamer.map->exact || !ground->has_coarse_holes))
        return range_of(c, &ground->whole, ground->streamer.top_level);
    const double low = trn_min(ground->whole.low, ground->promise.low);
    const double high = trn_max(ground->whole.high, ground->promise.high);
    const double bulge = c->surface->cubic ? OVERSHOOT * (high - low) : 0;
    return trn_displaced_range(c->surface, low - bulge, high + bulge);
}

static trn_tile_key tile_under(cell_square at, int32_t level)
{
    const int32_t shift = level + TRN_TILE_SHIFT - at.shift;
    return trn_height_key(level, at.x >> shift, at.z >> shift);
}

/* Cuts the span by the block of `level` that holds the square. False if nothing is left. */
static inline bool clip_to_block(const ray_walk *c, int32_t slot, int32_t level, cell_square at,
                                 trn_ray_span *span)
{
    const int32_t shift = level + BLOCK_SHIFT - at.shift;
    const int32_t index = trn_block_index(at.x >> shift, at.z >> shift);
    const trn_height_tile *tile = &trn_tile_in_slot(&c->reader, slot)->ground;
    if (trn_slot_has_holes(&c->reader, slot) && tile->block_holes[index] & TRN_ALL_HOLE)
        return false;
    if (!c->estimating && rests_on_filling(c, slot, level, index))
        return true;
    trn_height_range range = range_of(c, &tile->blocks[index], level);
    if (c->edited) {
        const trn_fine_tree *fine = &c->reader.ground->fine;
        const terrain_rect cells =
            trn_overlap((terrain_rect){at.x << at.shift, at.z << at.shift, (1 << at.shift) + 1,
                                       (1 << at.shift) + 1},
                        trn_whole_map(c->reader.ground));
        const trn_fine_summary edits =
            trn_survey_fine(fine, trn_fine_rect_of(&fine->lattice, cells));
        range = trn_edited_range(c->surface, &edits, range);
    }
    /* The ray may be above the true ground and yet under the estimate, which is therefore solid. */
    if (c->estimating)
        range.low = -INFINITY;
    return trn_clip_to_range(&c->ray, range, span);
}

/* Jumps skip levels, so a coarser tile that is at hand may yet spare the load of a finer one. */
static bool passes_coarser(const ray_walk *c, cell_square at, int32_t level, trn_ray_span span)
{
    const trn_live_ground *ground = c->reader.ground;
    while (++level <= ground->streamer.top_level && (c->coarse_bounds || c->estimating)) {
        const int32_t slot = trn_find_resident(&c->reader, tile_under(at, level));
        if (slot >= 0)
            return !clip_to_block(c, slot, level, at, &span);
    }
    return false;
}

static double gap_to_estimate(ray_walk *c, double t)
{
    const trn_cell_ray *ray = &c->ray;
    const trn_cell_point place = trn_cell_point_of(
        c->surface, trn_fclamp(ray->column + t * ray->per_column, 0, c->surface->width - 1),
        trn_fclamp(ray->row + t * ray->per_row, 0, c->surface->height - 1));
    return ray->y + t * ray->per_y - trn_estimate_ground(&c->reader, place, &c->slope);
}

static bool hit_estimate(ray_walk *c, trn_ray_span span)
{
    double before = 0, gap_before = 0;
    for (int step = 0; step <= ESTIMATE_STEPS; step++) {
        const double t = trn_mix(span.from, span.to, (double)step / ESTIMATE_STEPS);
        const double gap = gap_to_estimate(c, t);
        if (gap <= 0) {
            c->t = step == 0 ? t : trn_mix(before, t, gap_before / (gap_before - gap));
            gap_to_estimate(c, c->t);
            return true;
        }
        before = t;
        gap_before = gap;
    }
    return false;
}

static bool hit_cell(ray_walk *c, const trn_height_tile *tile, cell_square at, trn_ray_span span)
{
    const trn_live_ground *ground = c->reader.ground;
    if (!(c->edited ? trn_cross_edited_cell(ground, tile, at.x, at.z, &c->ray, span, &c->t)
                    : trn_cross_cell(c->surface, tile, at.x, at.z, &c->ray, span, &c->t)))
        return false;
    const trn_cell_point place = trn_cell_point_on_ray(&c->ray, at.x, at.z, c->t);
    double y = trn_surface_at(c->surface, trn_corner_of(tile, place), place, &c->slope);
    if (c->edited)
        trn_lay_fine_edits(ground, &place, 0, &y, &c->slope);
    return true;
}

/* Along one axis: the cells of a square in which a span starts and ends. */
typedef struct end_cells {
    int32_t first, last;
} end_cells;

static inline end_cells ends_of(double start, double rate, trn_ray_span span, int32_t index,
                                int32_t shift, int32_t last_cell)
{
    const double low = index << shift, high = trn_least(((index + 1) << shift) - 1, last_cell);
    return (end_cells){(int32_t)trn_fclamp(start + span.from * rate, low, high),
                       (int32_t)trn_fclamp(start + span.to * rate, low, high)};
}

static inline int32_t bit_length(uint32_t bits)
{
    /* The exponent of a double, which needs no loop and no intrinsic. */
    const double value = bits + 0.5;
    uint64_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    return (int32_t)(pattern >> 52) - 1022;
}

static bool hit_square(ray_walk *c, cell_square at, trn_ray_span span);

/* Goes through the quarters of the smallest square, inside `at`, that holds the span. */
static bool hit_inside(ray_walk *c, cell_square at, trn_ray_span span)
{
    const trn_cell_ray *ray = &c->ray;
    const end_cells x =
        ends_of(ray->column, ray->per_column, span, at.x, at.shift, c->surface->last_column);
    const end_cells z = ends_of(ray->row, ray->per_row, span, at.z, at.shift, c->surface->last_row);
    const int32_t shift =
        trn_most(bit_length((uint32_t)((x.first ^ x.last) | (z.first ^ z.last))) - 1, 0);
    cell_square part = {shift, x.first >> shift, z.first >> shift};
    const int32_t last_x = x.last >> shift, last_z = z.last >> shift;
    const double cross_x =
        ((trn_most(part.x, last_x) << shift) - ray->column) * c->metres_per_column;
    const double cross_z = ((trn_most(part.z, last_z) << shift) - ray->row) * c->metres_per_row;
    while (part.x != last_x || part.z != last_z) {
        const bool along_x = part.z == last_z || (part.x != last_x && cross_x < cross_z);
        const double border = trn_fclamp(along_x ? cross_x : cross_z, span.from, span.to);
        if (hit_square(c, part, (trn_ray_span){span.from, border}))
            return true;
        span.from = border;
        part.x = along_x ? last_x : part.x;
        part.z = along_x ? part.z : last_z;
    }
    return hit_square(c, part, span);
}

static bool hit_with_tile(ray_walk *c, int32_t slot, cell_square at, int32_t level,
                          trn_ray_span span)
{
    if (at.shift == 0 && !c->estimating)
        return hit_cell(c, &trn_tile_in_slot(&c->reader, slot)->ground, at, span);
    if (at.shift >= BLOCK_SHIFT && !clip_to_block(c, slot, level, at, &span))
        return false;
    return c->estimating && level == 0 ? hit_estimate(c, span) : hit_inside(c, at, span);
}

static bool hit_without_tile(ray_walk *c, cell_square at, int32_t level, trn_ray_span span)
{
    if (passes_coarser(c, at, level, span))
        return false;
    if (c->estimating && !c->reader.waits && c->requests_left-- <= 0)
        return hit_estimate(c, span);
    const int32_t slot = trn_fetch_missing(&c->reader, tile_under(at, level));
    if (slot >= 0)
        return hit_with_tile(c, slot, at, level, span);
    if (!c->estimating && level > 0)
        return hit_inside(c, at, span);
    if (!c->estimating)
        c->lack = c->reader.lack;
    c->estimating = true;
    return hit_estimate(c, span);
}

static bool hit_square(ray_walk *c, cell_square at, trn_ray_span span)
{
    const int32_t level = trn_most(at.shift - BLOCK_SHIFT, 0);
    if (level > 0 && !c->coarse_bounds && !c->estimating)
        return hit_inside(c, at, span);
    const int32_t slot = trn_find_resident(&c->reader, tile_under(at, level));
    return slot >= 0 ? hit_with_tile(c, slot, at, level, span)
                     : hit_without_tile(c, at, level, span);
}

/* Cuts the span down to where start + t * rate is from `low` to `high`. */
static bool clip_axis(double start, double rate, double low, double high, trn_ray_span *span)
{
    if (rate == 0)
        return low <= start && start <= high;
    const double a = (low - start) / rate, b = (high - start) / rate;
    span->from = trn_max(trn_min(a, b), span->from);
    span->to = trn_min(trn_max(a, b), span->to);
    return span->from <= span->to;
}

static bool clip_to_map(const ray_walk *c, const double start[3], const double unit[3],
                        trn_ray_span *span)
{
    return clip_axis(start[0], unit[0], 0, c->surface->extent_x, span) &&
           clip_axis(start[2], unit[2], 0, c->surface->extent_z, span) &&
           clip_axis(start[1], unit[1], c->whole.low, c->whole.high, span) && isfinite(span->to);
}

static double reciprocal_or_zero(double value)
{
    return value == 0 ? 0 : 1 / value;
}

static bool trace(ray_walk *c, const double origin[3], const double unit[3], double length,
                  terrain_hit *hit)
{
    const trn_live_ground *ground = c->reader.ground;
    const trn_surface *surface = c->surface;
    c->coarse_bounds = ground->streamer.map->exact || ground->streamer.top_level == 0 ||
                       isfinite(ground->promise.rise);
    c->edited = trn_has_fine(ground, TRN_HOLDS_SURFACE);
    c->whole = trn_edited_range(surface, &ground->fine.root.summary, range_of_map(c));
    c->estimating = false;
    c->requests_left = ESTIMATE_REQUESTS;
    trn_ray_span span = {0, length};
    if (!clip_to_map(c, origin, unit, &span))
        return false;

    /* The ray starts afresh where it enters the map's box, so that a far origin costs no digits. */
    const double skipped = span.from;
    const double start[3] = {trn_fclamp(origin[0] + skipped * unit[0], 0, surface->extent_x),
                             trn_fclamp(origin[1] + skipped * unit[1], c->whole.low, c->whole.high),
                             trn_fclamp(origin[2] + skipped * unit[2], 0, surface->extent_z)};
    span = (trn_ray_span){0, length - skipped};
    if (!clip_to_map(c, start, unit, &span))
        return false;
    c->ray = (trn_cell_ray){start[0] / surface->spacing_x, start[1], start[2] / surface->spacing_z,
                            unit[0] / surface->spacing_x,  unit[1],  unit[2] / surface->spacing_z,
                            reciprocal_or_zero(unit[1])};
    c->metres_per_column = reciprocal_or_zero(c->ray.per_column);
    c->metres_per_row = reciprocal_or_zero(c->ray.per_row);
    if (!hit_inside(c, (cell_square){ground->streamer.top_level + BLOCK_SHIFT + 1, 0, 0}, span))
        return false;

    hit->position[0] = trn_fclamp(start[0] + c->t * unit[0], 0, surface->extent_x);
    hit->position[1] = start[1] + c->t * unit[1];
    hit->position[2] = trn_fclamp(start[2] + c->t * unit[2], 0, surface->extent_z);
    hit->distance = trn_min(skipped + c->t, length);
    trn_normal_of(c->slope, hit->normal);
    return true;
}

terrain_answer trn_cast_ray(trn_live_ground *ground, const double origin[3], const double unit[3],
                            double length, terrain_wait wait, terrain_hit *hit)
{
    ray_walk c = {.reader = trn_begin_reading(ground, wait), .surface = &ground->surface};
    terrain_hit found = {.distance = 0};
    bool hits = false;
    /* If the ground changed while the ray waited for a tile, it may have been cast half at each. */
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const uint64_t changes = ground->change_count;
        hits = trace(&c, origin, unit, length, &found);
        if (changes == ground->change_count)
            break;
    }
    trn_end_reading(&c.reader);
    if (hits && hit)
        *hit = found;
    if (c.estimating)
        return c.lack;
    return hits ? TERRAIN_GROUND : TERRAIN_MISS;
}
