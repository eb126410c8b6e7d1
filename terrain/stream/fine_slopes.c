#include "stream/fine_slopes.h"

typedef struct tilt_sampling {
    const trn_fine_lattice *lattice;
    trn_surface stored;
    trn_tile_key key;
    const trn_height_tile *tile;
    trn_fine_grid wide; /* One point more at each side. */
} tilt_sampling;

static int32_t point_of(const tilt_sampling *s, int axis, int32_t index)
{
    const int64_t point = (axis ? s->wide.z : s->wide.x) + ((int64_t)index << s->wide.shift);
    return point < 0 ? 0 : point < s->lattice->last[axis] ? (int32_t)point : s->lattice->last[axis];
}

static double map_height(const tilt_sampling *s, int32_t i, int32_t j)
{
    const int32_t shift = s->lattice->shift + s->key.level;
    const int32_t x = point_of(s, 0, i), z = point_of(s, 1, j);
    const int32_t west = s->key.x * TRN_TILE_CELLS, north = s->key.z * TRN_TILE_CELLS;
    if (s->wide.shift >= s->lattice->shift)
        return s->tile->heights[trn_sample_index(trn_level_sample(x, shift) - west,
                                                 trn_level_sample(z, shift) - north)];
    const double cells = 1.0 / (1 << shift);
    const trn_cell_point place = trn_cell_point_of(&s->stored, x * cells, z * cells);
    return trn_surface_at(
        &s->stored, &s->tile->heights[trn_sample_index(place.column - west, place.row - north)],
        place, NULL);
}

void trn_sample_fine_tilts(const trn_live_ground *ground, trn_tile_key key,
                           const trn_height_tile *tile, trn_fine_grid grid, trn_fine_tilt *tilts)
{
    const int64_t step = (int64_t)1 << grid.shift;
    tilt_sampling s = {&ground->fine.lattice,
                       ground->surface,
                       key,
                       tile,
                       {grid.x - step, grid.z - step, grid.shift, grid.columns + 2, grid.rows + 2}};
    s.stored.scale = 1;
    s.stored.bias = 0;
    trn_fine_height edits[TRN_MAX_FINE_GRID * TRN_MAX_FINE_GRID];
    trn_sample_fine(&ground->fine, s.wide, &(trn_fine_outputs){.heights = edits});

    double per_run[2][TRN_MAX_FINE_GRID];
    for (int axis = 0; axis < 2; axis++)
        for (int32_t i = 0; i < (axis ? grid.rows : grid.columns); i++) {
            const int32_t run = point_of(&s, axis, i + 2) - point_of(&s, axis, i);
            per_run[axis][i] = run > 0 ? ground->surface.scale / (run * s.lattice->step[axis]) : 0;
        }
    const int32_t stride = s.wide.columns;
    /* The map's heights matter only on shoulders. Three rows are kept as they are found. */
    double heights[3][TRN_MAX_FINE_GRID];
    int32_t height_rows[3][TRN_MAX_FINE_GRID] = {{0}};
    for (int32_t j = 1; j <= grid.rows; j++)
        for (int32_t i = 1; i <= grid.columns; i++) {
            const trn_fine_height *own = &edits[j * stride + i];
            double rises[2] = {(double)own[1].add - own[-1].add,
                               (double)own[stride].add - own[-stride].add};
            for (int side = 0; side < 4; side++) {
                const int32_t way = side & 2 ? 1 : -1, column = side & 1 ? i : i + way;
                const int32_t row = side & 1 ? j + way : j;
                const double kept = (double)edits[row * stride + column].keep - own->keep;
                if (kept == 0)
                    continue;
                if (height_rows[row % 3][column] != row + 1)
                    heights[row % 3][column] = map_height(&s, column, row);
                height_rows[row % 3][column] = row + 1;
                rises[side & 1] += way * kept * heights[row % 3][column];
            }
            *tilts++ = (trn_fine_tilt){own->keep, (float)(rises[0] * per_run[0][i - 1]),
                                       (float)(rises[1] * per_run[1][j - 1])};
        }
}

trn_fine_tilt trn_fine_tilt_at(const trn_live_ground *ground, const trn_height_tile *tile,
                               trn_cell_point place)
{
    const trn_fine_cell cell = trn_fine_cell_of(&ground->fine.lattice, place);
    const int32_t x = (int32_t)cell.grid.x, z = (int32_t)cell.grid.z;
    if (!(trn_survey_fine(&ground->fine, (trn_fine_rect){x - 1, z - 1, x + 2, z + 2}).holds &
          TRN_HOLDS_HEIGHTS))
        return (trn_fine_tilt){.keep = 1};
    trn_fine_tilt at[4] = {{0}};
    trn_sample_fine_tilts(ground, trn_tile_of(place, 0), tile, cell.grid, at);
    return (trn_fine_tilt){
        (float)trn_fine_blend(&cell, at[0].keep, at[1].keep, at[2].keep, at[3].keep),
        (float)trn_fine_blend(&cell, at[0].x, at[1].x, at[2].x, at[3].x),
        (float)trn_fine_blend(&cell, at[0].z, at[1].z, at[2].z, at[3].z)};
}
