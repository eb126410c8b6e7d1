#include "material/shapes/fracture.h"

#include <math.h>
#include <stdbool.h>

enum {
    SIDE = TRN_FIELD_SIDE
};

/* Shards are drawn this much too large, so that rounding leaves no texel between two. */
static const float OVERLAP = 0.02f;

static float depth_inside(const trn_crack *crack, trn_field_vector point)
{
    return crack->offset - crack->outward.x * point.x - crack->outward.y * point.y;
}

trn_crack trn_crack_through(trn_field_vector point, trn_field_vector outward, float closure)
{
    return (trn_crack){outward, outward.x * point.x + outward.y * point.y, closure};
}

static void add_corner(trn_shard *shard, trn_field_vector corner, trn_crack edge)
{
    if (shard->count == TRN_MAX_SHARD_CORNERS)
        return;
    shard->corners[shard->count] = corner;
    shard->edges[shard->count++] = edge;
}

/* Sutherland and Hodgman's clipping. */
static trn_shard part_inside(const trn_shard *shard, trn_crack crack)
{
    trn_shard part = *shard;
    part.count = 0;
    for (int32_t i = 0; i < shard->count; ++i) {
        const trn_field_vector from = shard->corners[i],
                               to = shard->corners[(i + 1) % shard->count];
        const float start = depth_inside(&crack, from), end = depth_inside(&crack, to);
        const bool inside = start > 0;
        if (inside)
            add_corner(&part, from, shard->edges[i]);
        if (inside != (end > 0)) {
            const float share = start / (start - end);
            add_corner(&part,
                       (trn_field_vector){from.x + (to.x - from.x) * share,
                                          from.y + (to.y - from.y) * share},
                       inside ? crack : shard->edges[i]);
        }
    }
    return part;
}

trn_shard trn_shard_split(trn_shard *shard, trn_crack crack)
{
    const trn_shard rest = part_inside(
        shard, (trn_crack){{-crack.outward.x, -crack.outward.y}, -crack.offset, crack.closure});
    *shard = part_inside(shard, crack);
    return rest;
}

typedef struct cell_site {
    trn_field_vector place; /* In cells. */
    float closure;
} cell_site;

static cell_site site_at(const trn_cell_grid *grid, int32_t column, int32_t row)
{
    const int32_t own_column = (column + 2 * grid->columns) % grid->columns;
    const int32_t own_row = (row + 2 * grid->rows) % grid->rows;
    uint32_t random = grid->seed + (uint32_t)own_row * 0x632be5abu;
    /* Sliding each row hides the grid's columns. */
    const float slide = 0.5f * trn_field_random(&random);
    random += (uint32_t)own_column * 0x85ebca6bu;
    const trn_field_vector shift = trn_field_random_vector(&random, 0.4f, 0.45f);
    return (cell_site){{(float)column + slide + shift.x, (float)row + shift.y},
                       trn_field_random_in(&random, 0, 1)};
}

trn_shard trn_shard_of_cell(const trn_cell_grid *grid, int32_t index)
{
    const int32_t column = index % grid->columns, row = index / grid->columns;
    const trn_field_vector cell = {(float)SIDE / (float)grid->columns,
                                   (float)SIDE / (float)grid->rows};
    const cell_site own = site_at(grid, column, row);
    trn_shard shard = {
        .count = 4,
        .corners = {{-SIDE, -SIDE}, {2 * SIDE, -SIDE}, {2 * SIDE, 2 * SIDE}, {-SIDE, 2 * SIDE}}};
    for (int32_t down = -2; down <= 2; ++down)
        for (int32_t along = -2; along <= 2; ++along) {
            if (!down && !along)
                continue;
            const cell_site other = site_at(grid, column + along, row + down);
            const float x = (other.place.x - own.place.x) / cell.x;
            const float y = (other.place.y - own.place.y) / cell.y, length = sqrtf(x * x + y * y);
            const trn_field_vector between = {0.5f * cell.x * (own.place.x + other.place.x),
                                              0.5f * cell.y * (own.place.y + other.place.y)};
            shard = part_inside(
                &shard,
                trn_crack_through(between, (trn_field_vector){x / length, y / length},
                                  grid->closure * trn_fraction(own.closure + other.closure)));
        }
    return shard;
}

trn_shard_bounds trn_bounds_of_shard(const trn_shard *shard)
{
    trn_shard_bounds bounds = {shard->corners[0], shard->corners[0], {0, 0}};
    for (int32_t i = 0; i < shard->count; ++i) {
        const trn_field_vector corner = shard->corners[i];
        bounds.low.x = trn_lesser(bounds.low.x, corner.x);
        bounds.low.y = trn_lesser(bounds.low.y, corner.y);
        bounds.high.x = trn_greater(bounds.high.x, corner.x);
        bounds.high.y = trn_greater(bounds.high.y, corner.y);
        bounds.middle.x += corner.x / (float)shard->count;
        bounds.middle.y += corner.y / (float)shard->count;
    }
    return bounds;
}

void trn_shard_jostle(trn_shard *shard, uint32_t *random, float step, float tilt)
{
    const trn_field_vector middle = trn_bounds_of_shard(shard).middle;
    const trn_field_vector lean = trn_field_random_vector(random, tilt, tilt);
    shard->height += step * trn_field_random(random) - lean.x * middle.x - lean.y * middle.y;
    shard->slope.x += lean.x;
    shard->slope.y += lean.y;
}

static void draw_run(const trn_shard *restrict shard, float *restrict heights,
                     float *restrict tones, float *restrict insets, trn_field_vector start,
                     int32_t count)
{
    const float first = shard->height + shard->slope.x * start.x + shard->slope.y * start.y;
    for (int32_t i = 0; i < count; ++i) {
        heights[i] = first + shard->slope.x * (float)i;
        tones[i] = shard->tone;
        insets[i] = SIDE;
    }
    for (const trn_crack *edge = shard->edges; edge < shard->edges + shard->count; ++edge) {
        const float inset = depth_inside(edge, start) + edge->closure;
        for (int32_t i = 0; i < count; ++i)
            insets[i] = trn_lesser(insets[i], inset - edge->outward.x * (float)i);
    }
}

void trn_shard_draw(const trn_shard *shard, trn_tiling_field *height, trn_tiling_field *tone,
                    trn_tiling_field *inset)
{
    if (!shard->count)
        return;
    const trn_shard_bounds bounds = trn_bounds_of_shard(shard);
    const int32_t bottom = trn_round_down(bounds.high.y + OVERLAP);
    for (int32_t y = trn_round_down(bounds.low.y - OVERLAP) + 1; y <= bottom; ++y) {
        float left = bounds.low.x - OVERLAP, right = bounds.high.x + OVERLAP;
        for (const trn_crack *edge = shard->edges; edge < shard->edges + shard->count; ++edge) {
            const float room = depth_inside(edge, (trn_field_vector){0, (float)y}) + OVERLAP;
            if (edge->outward.x > 0)
                right = trn_lesser(right, room / edge->outward.x);
            else if (edge->outward.x < 0)
                left = trn_greater(left, room / edge->outward.x);
        }
        if (left > right)
            continue;
        const int32_t end = trn_round_down(right) + 1;
        for (int32_t x = trn_round_down(left) + 1; x < end; x += trn_field_run(x, end)) {
            const size_t at = trn_field_index(x, y);
            draw_run(shard, height->at + at, tone->at + at, inset->at + at,
                     (trn_field_vector){(float)x, (float)y}, trn_field_run(x, end));
        }
    }
}
