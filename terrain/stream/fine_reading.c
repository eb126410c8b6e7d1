#include "stream/fine_reading.h"

trn_fine_cell trn_fine_cell_of(const trn_fine_lattice *lattice, trn_cell_point place)
{
    const int32_t steps = 1 << lattice->shift;
    const double across = place.u * steps, down = place.v * steps;
    const int32_t i = trn_least((int32_t)across, steps - 1),
                  j = trn_least((int32_t)down, steps - 1);
    return (trn_fine_cell){
        {place.column * steps + i, place.row * steps + j, 0, 2, 2}, across - i, down - j};
}

bool trn_lay_fine_edits(const trn_live_ground *ground, const trn_cell_point *place,
                        uint32_t without_shape, double *y, trn_slope *slope)
{
    const trn_fine_lattice *lattice = &ground->fine.lattice;
    const trn_fine_cell cell = trn_fine_cell_of(lattice, *place);
    trn_fine_height at[4];
    uint8_t holes[4];
    const trn_fine_outputs outputs = {
        .heights = at, .holes = holes, .without_shape = without_shape};
    if (!trn_sample_fine(&ground->fine, cell.grid, &outputs))
        return false;
    /* What each corner's edit would make of this y. Where nothing is edited that is y itself. */
    const trn_surface *surface = &ground->surface;
    double ys[4];
    for (int i = 0; i < 4; i++)
        ys[i] = at[i].keep * *y + (at[i].add - surface->bias * (1.0 - at[i].keep)) * surface->scale;
    *y = trn_fine_blend(&cell, ys[0], ys[1], ys[2], ys[3]);
    if (slope) {
        const double keep = trn_fine_blend(&cell, at[0].keep, at[1].keep, at[2].keep, at[3].keep);
        slope->x =
            keep * slope->x + trn_mix(ys[1] - ys[0], ys[3] - ys[2], cell.v) / lattice->step[0];
        slope->z =
            keep * slope->z + trn_mix(ys[2] - ys[0], ys[3] - ys[1], cell.u) / lattice->step[1];
    }
    return holes[(cell.u >= 0.5) + 2 * (cell.v >= 0.5)];
}

static trn_fine_cell cell_at(const trn_live_ground *ground, double x, double z)
{
    const trn_surface *surface = &ground->surface;
    return trn_fine_cell_of(&ground->fine.lattice,
                            trn_locate(surface, trn_fclamp(x, 0, surface->extent_x),
                                       trn_fclamp(z, 0, surface->extent_z)));
}

bool trn_paint_at(const trn_live_ground *ground, double x, double z, trn_painted_place *painted)
{
    if (!trn_has_fine(ground, TRN_HOLDS_PAINT))
        return false;
    const trn_fine_cell cell = cell_at(ground, x, z);
    trn_fine_paint at[4];
    if (!trn_sample_fine(&ground->fine, cell.grid, &(trn_fine_outputs){.paint = at}))
        return false;
    *painted = (trn_painted_place){.tint = {1, 1, 1}, .relief = 1};
    for (int i = 0; i < 4; i++) {
        const float share =
            (float)((i & 1 ? cell.u : 1 - cell.u) * (i & 2 ? cell.v : 1 - cell.v) / UINT8_MAX);
        for (int slot = 0; slot < TRN_PAINT_SLOTS; slot++)
            if (at[i].layers[slot] != 0) {
                painted->weights[at[i].layers[slot] - 1] += share * (float)at[i].weights[slot];
                painted->covered += share * (float)at[i].weights[slot];
            }
        for (int colour = 0; colour < 3; colour++)
            painted->tint[colour] -= share * (float)at[i].tint[colour];
        painted->relief -= share * (float)at[i].quiet;
    }
    return true;
}

float trn_plant_density_at(const trn_live_ground *ground, double x, double z)
{
    if (!trn_has_fine(ground, TRN_HOLDS_PLANTS))
        return 1;
    const trn_fine_cell cell = cell_at(ground, x, z);
    float at[4];
    trn_sample_fine(&ground->fine, cell.grid, &(trn_fine_outputs){.plant_density = at});
    return (float)trn_fine_blend(&cell, at[0], at[1], at[2], at[3]);
}
