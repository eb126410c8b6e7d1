/* Rectangles of heights. Both kinds go tile by tile, so that a rectangle wider than the cache
 * loads each tile once. */
#include <math.h>

#include "query/ground_queries.h"

/* Along one axis of a heightfield. */
typedef struct heightfield_axis {
    double start, step;
    int32_t count;
    double spacing, extent;
    int32_t last_cell;
} heightfield_axis;

static double metres_at(const heightfield_axis *along, int32_t i)
{
    return along->start + i * along->step;
}

static double sample_at(const heightfield_axis *along, int32_t i)
{
    return trn_fclamp(metres_at(along, i), 0, along->extent) / along->spacing;
}

/* A point that is meant to be on the rim is not put off the map by rounding. */
static bool is_off_map(const heightfield_axis *along, int32_t i)
{
    const double metres = metres_at(along, i), slack = 1e-12 * (along->extent + fabs(along->start));
    return metres < -slack || metres > along->extent + slack;
}

static int32_t tile_at(const heightfield_axis *along, int32_t i)
{
    return trn_least((int32_t)sample_at(along, i), along->last_cell) >> TRN_TILE_SHIFT;
}

/* The end of the run of points, from `first`, that share a tile. */
static int32_t end_of_run(const heightfield_axis *along, int32_t first)
{
    const int32_t tile = tile_at(along, first);
    int32_t end = first + 1;
    while (end < along->count && tile_at(along, end) == tile)
        end++;
    return end;
}

/* Points `first` up to `end` of row `j`, which share a tile. */
static terrain_answer fill_run(trn_ground_reader *reader, const terrain_heightfield *field,
                               const heightfield_axis *x, const heightfield_axis *z, int32_t first,
                               int32_t end, int32_t j)
{
    const trn_surface *surface = &reader->ground->surface;
    const int32_t slot =
        trn_find_or_fetch(reader, trn_height_key(0, tile_at(x, first), tile_at(z, j)));
    const double row = sample_at(z, j);
    for (int32_t i = first; i < end; i++) {
        const size_t at = (size_t)j * (size_t)field->width + (size_t)i;
        const trn_cell_point place = trn_cell_point_of(surface, sample_at(x, i), row);
        double y = slot < 0 ? trn_estimate_ground(reader, place, NULL) : 0;
        const bool in_hole =
            slot >= 0 && trn_resident_ground_at(reader, slot, place, &y, NULL) == TERRAIN_HOLE;
        field->heights[at] = (float)y;
        if (field->holes)
            field->holes[at] = is_off_map(x, i) || is_off_map(z, j) || in_hole;
    }
    return slot >= 0 ? TERRAIN_GROUND : reader->lack;
}

/* From the tile of point (first, row) on. A coarse field skips tiles, so this goes by its runs. */
static void look_ahead(trn_ground_reader *reader, const heightfield_axis *x,
                       const heightfield_axis *z, int32_t first, int32_t row)
{
    if (!trn_should_look_ahead(reader, trn_height_key(0, tile_at(x, first), tile_at(z, row))))
        return;
    for (; row < z->count; row = end_of_run(z, row), first = 0)
        for (; first < x->count; first = end_of_run(x, first))
            if (!trn_expect_tile(reader, trn_height_key(0, tile_at(x, first), tile_at(z, row))))
                return;
}

static terrain_answer fill_field(trn_ground_reader *reader, const terrain_heightfield *field,
                                 const heightfield_axis *x, const heightfield_axis *z)
{
    terrain_answer answer = TERRAIN_GROUND;
    for (int32_t row = 0, rows_end; row < z->count; row = rows_end) {
        rows_end = end_of_run(z, row);
        for (int32_t first = 0, end; first < x->count; first = end) {
            end = end_of_run(x, first);
            look_ahead(reader, x, z, first, row);
            for (int32_t j = row; j < rows_end; j++) {
                const terrain_answer own = fill_run(reader, field, x, z, first, end, j);
                /* While anything is on its way, asking again is worth it. */
                if (own != TERRAIN_GROUND && answer != TERRAIN_NOT_LOADED)
                    answer = own;
                trn_pause_reading(reader);
            }
        }
    }
    return answer;
}

static bool makes_sense(const heightfield_axis *along)
{
    return along->count > 0 && along->step > 0 && isfinite(metres_at(along, along->count));
}

terrain_answer trn_read_heightfield(trn_live_ground *ground, const terrain_heightfield *field,
                                    terrain_wait wait)
{
    trn_ground_reader reader = trn_begin_reading(ground, wait);
    const trn_surface *s = &ground->surface;
    const heightfield_axis x = {field->x,     field->step_x == 0 ? s->spacing_x : field->step_x,
                                field->width, s->spacing_x,
                                s->extent_x,  s->last_column};
    const heightfield_axis z = {field->z,      field->step_z == 0 ? s->spacing_z : field->step_z,
                                field->height, s->spacing_z,
                                s->extent_z,   s->last_row};
    const terrain_answer answer =
        makes_sense(&x) && makes_sense(&z) ? fill_field(&reader, field, &x, &z) : TERRAIN_INVALID;
    trn_end_reading(&reader);
    return answer;
}

static bool copy_samples(trn_ground_reader *reader, trn_tile_key key, terrain_rect rect,
                         float *heights, uint8_t *holes, terrain_error *error)
{
    const trn_height_tile *tile = trn_require_height_tile(reader, key, error);
    if (!tile)
        return false;
    const terrain_rect own = {key.x * TRN_TILE_CELLS, key.z * TRN_TILE_CELLS, TRN_TILE_CELLS + 1,
                              TRN_TILE_CELLS + 1};
    const terrain_rect part = trn_overlap(own, rect);
    for (int32_t row = part.row; row < part.row + part.height; row++) {
        const int32_t from = trn_sample_index(part.column - own.column, row - own.row);
        const size_t to = trn_place_in(rect, part.column, row);
        if (heights)
            memcpy(heights + to, tile->heights + from, (size_t)part.width * sizeof *heights);
        for (int32_t i = 0; holes && i < part.width; i++)
            holes[to + (size_t)i] = trn_is_hole(tile, from + i);
    }
    return true;
}

bool trn_read_samples(trn_live_ground *ground, terrain_rect rect, float *heights, uint8_t *holes,
                      terrain_error *error)
{
    trn_ground_reader reader = trn_begin_reading(ground, TERRAIN_WAIT);
    /* A tile has the first row and column of the next one too. */
    const int32_t x0 = trn_least(rect.column, ground->surface.last_column) >> TRN_TILE_SHIFT;
    const int32_t z0 = trn_least(rect.row, ground->surface.last_row) >> TRN_TILE_SHIFT;
    const int32_t x1 = trn_most(x0, trn_last_cell(rect.column + rect.width, TRN_TILE_SHIFT));
    const int32_t z1 = trn_most(z0, trn_last_cell(rect.row + rect.height, TRN_TILE_SHIFT));
    bool read = true;
    for (int32_t z = z0; read && z <= z1; z++)
        for (int32_t x = x0; read && x <= x1; x++) {
            trn_look_ahead_in_tiles(&reader, trn_height_key(0, x, z),
                                    (terrain_rect){x0, z0, x1 - x0 + 1, z1 - z0 + 1});
            read = copy_samples(&reader, trn_height_key(0, x, z), rect, heights, holes, error);
            trn_pause_reading(&reader);
        }
    trn_end_reading(&reader);
    return read;
}

void trn_shape_samples(const trn_fine_tree *fine, terrain_rect rect, float *heights, uint8_t *holes)
{
    const int32_t shift = fine->lattice.shift;
    trn_fine_height edits[TRN_MAX_FINE_GRID];
    uint8_t cuts[TRN_MAX_FINE_GRID];
    const trn_fine_outputs outputs = {.heights = edits, .holes = cuts};
    for (int32_t j = 0; fine->root.summary.holds & TRN_HOLDS_SURFACE && j < rect.height; j++)
        for (int32_t first = 0; first < rect.width; first += TRN_MAX_FINE_GRID) {
            const trn_fine_grid run = {(rect.column + first) << shift, (rect.row + j) << shift,
                                       shift, trn_least(rect.width - first, TRN_MAX_FINE_GRID), 1};
            if (!trn_sample_fine(fine, run, &outputs))
                continue;
            const size_t at = trn_place_in(rect, rect.column + first, rect.row + j);
            for (size_t i = 0; heights && i < (size_t)run.columns; i++)
                heights[at + i] = (float)((double)edits[i].keep * heights[at + i] + edits[i].add);
            for (size_t i = 0; holes && i < (size_t)run.columns; i++)
                holes[at + i] |= cuts[i];
        }
}
