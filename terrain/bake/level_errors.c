/* The exact error of every level: each source sample is compared with each level's triangles. */
#include "bake/height_group.h"

#include "tiles/lattice.h"

enum {
    COLUMNS = TRN_GROUP_CELLS + 1
};

/* Covers the rounding of the few operations on differences of heights that make a gap. */
static const float rounding_per_relief = 0x1p-19F;

/* A row of a level's lattice, spread out to one entry for each column of the source. */
typedef struct lattice_row {
    float west[COLUMNS], rise[COLUMNS];
} lattice_row;

typedef struct error_scan {
    const trn_height_bake *ground;
    const trn_height_window *window;
    int32_t level;
    terrain_rect core;    /* The group's samples, rim included. */
    float along[COLUMNS]; /* How far each column is through its cell. */
    float worst[COLUMNS];
    lattice_row rows[2];
} error_scan;

/* The first coordinate of the cell that holds `sample`, and the cell's last. */
static int32_t cell_start(int32_t sample, int32_t level)
{
    return sample >> level << level;
}

static int32_t cell_end(int32_t start, int32_t level, int32_t samples)
{
    return trn_least(start + (1 << level), samples - 1);
}

static void set_along(error_scan *self)
{
    const int32_t last_cell =
        cell_start(self->core.column + trn_most(self->core.width - 2, 0), self->level);
    for (int32_t i = 0; i < self->core.width; i++) {
        const int32_t column = self->core.column + i;
        const int32_t west = trn_least(cell_start(column, self->level), last_cell);
        const int32_t east = cell_end(west, self->level, self->ground->layer->width);
        self->along[i] = (float)(column - west) / (float)trn_most(east - west, 1);
    }
}

static void spread_row(const error_scan *self, int32_t row, lattice_row *restrict spread)
{
    const int32_t last = self->core.width - 1, step = 1 << self->level;
    if (self->level > TRN_GROUP_SHIFT) {
        const int32_t start = cell_start(self->core.column, self->level);
        const int32_t end = cell_end(start, self->level, self->ground->layer->width);
        const float west = trn_far_corner(self->ground, start, row);
        const float rise = trn_far_corner(self->ground, end, row) - west;
        for (int32_t i = 0; i <= last; i++)
            spread->west[i] = west, spread->rise[i] = rise;
        return;
    }
    const float *heights =
        self->window->heights + trn_place_in(self->window->rect, self->core.column, row);
    for (int32_t i = 0; i <= last; i++) {
        const int32_t start = trn_least(i, trn_most(last - 1, 0)) & -step;
        spread->west[i] = heights[start];
        spread->rise[i] = heights[trn_least(start + step, last)] - heights[start];
    }
}

static void raise_gaps(const float *restrict heights, const lattice_row *restrict north,
                       const lattice_row *restrict south, const float *restrict along, float down,
                       float *restrict worst, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const float excess = (heights[i] - north->west[i]) - north->rise[i] * along[i] -
                             (south->west[i] - north->west[i]) * down;
        const float twist = south->rise[i] - north->rise[i];
        worst[i] = trn_maxf(worst[i], trn_triangle_gap(excess, twist, along[i], down));
    }
}

/* Takes in the rows from `first` to `last`. rows[*parity] is the lattice row at or north of
 * `first`, and ends as the one at or south of `last`. */
static void scan_rows(error_scan *self, int32_t first, int32_t last, int32_t *parity)
{
    memset(self->worst, 0, sizeof self->worst);
    for (int32_t row = first; row <= last;) {
        const int32_t north = cell_start(row, self->level);
        const int32_t south = cell_end(north, self->level, self->ground->layer->height);
        const lattice_row *above = &self->rows[*parity];
        *parity ^= 1;
        spread_row(self, south, &self->rows[*parity]);
        for (const int32_t end = south < last ? south : last + 1; row < end; row++)
            raise_gaps(self->window->heights +
                           trn_place_in(self->window->rect, self->core.column, row),
                       above, &self->rows[*parity], self->along,
                       (float)(row - north) / (float)trn_most(south - north, 1), self->worst,
                       self->core.width);
    }
}

/* How far the corners of a cell larger than the group differ from each other. */
static float far_relief(const error_scan *self)
{
    if (self->level <= TRN_GROUP_SHIFT)
        return 0;
    return fabsf(self->rows[0].rise[0]) + fabsf(self->rows[1].rise[0]) +
           fabsf(self->rows[0].west[0] - self->rows[1].west[0]);
}

void trn_measure_level_errors(const trn_height_bake *ground, const trn_height_window *window,
                              int32_t level, int32_t x, int32_t z, trn_summary *summaries)
{
    error_scan self = {.ground = ground, .window = window, .level = level};
    self.core =
        trn_overlap((terrain_rect){x * TRN_GROUP_CELLS, z * TRN_GROUP_CELLS, COLUMNS, COLUMNS},
                    trn_spooled_bounds(&ground->raster));
    const int32_t blocks = trn_group_blocks(level), side = TRN_GROUP_CELLS / blocks;
    const int32_t last_column = self.core.width - 1, last_row = self.core.height - 1;
    int32_t parity = 0;
    set_along(&self);
    spread_row(&self, cell_start(self.core.row, level), &self.rows[parity]);
    for (int32_t j = 0; j == 0 || j * side < last_row; j++) {
        scan_rows(&self, self.core.row + j * side,
                  self.core.row + trn_least((j + 1) * side, last_row), &parity);
        for (int32_t i = 0; i == 0 || i * side < last_column; i++) {
            float gap = 0;
            for (int32_t at = i * side; at <= trn_least((i + 1) * side, last_column); at++)
                gap = trn_maxf(gap, self.worst[at]);
            trn_block *block = &summaries[j * blocks + i].block;
            gap += rounding_per_relief * (gap + (block->high - block->low) + far_relief(&self));
            block->error = trn_maxf(block->error, gap);
        }
    }
}
