#include "lod/relief_margin.h"

#include "material/as_c.h"
#include "material/climate.h"

static const double widest_radius = 20, most_cells = 6;

/* The steepest that shading takes the ground to be round a point, or infinity if that is not known.
 */
static double steepest_round(const trn_residency *residency, const double eye[3], double radius)
{
    const trn_map *map = trn_world_map(residency->world);
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const double spacing[2] = {map->spacing_x, map->spacing_z};
    int32_t first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = (int32_t)trn_fclamp(floor((eye[2 * axis] - radius) / spacing[axis]), 0,
                                          TERRAIN_MAX_SIDE);
        last[axis] = (int32_t)trn_fclamp(ceil((eye[2 * axis] + radius) / spacing[axis]), 0,
                                         TERRAIN_MAX_SIDE);
    }
    if (first[0] == 0 || first[1] == 0 || last[0] >= heights->width - 1 ||
        last[1] >= heights->height - 1)
        return INFINITY;
    double steepest = 0;
    for (int32_t row = first[1]; row <= last[1]; row++)
        for (int32_t column = first[0]; column <= last[0]; column++) {
            const trn_tile_key key = {TRN_LAYER_HEIGHTS, 0, column >> TRN_TILE_SHIFT,
                                      row >> TRN_TILE_SHIFT};
            const int32_t slot = trn_atlas_slots_find(&residency->pools[TRN_POOL_HEIGHTS], key);
            if (slot == TRN_NO_SLOT ||
                trn_atlas_slots_find(&residency->pools[TRN_POOL_SLOPES], key) == TRN_NO_SLOT)
                return INFINITY;
            const float *at = &residency->heights[slot]->ground.heights[trn_sample_index(
                column % TRN_TILE_CELLS, row % TRN_TILE_CELLS)];
            const double x = (at[1] - at[-1]) / (2 * spacing[0]),
                         z = (at[TRN_TILE_SIDE] - at[-TRN_TILE_SIDE]) / (2 * spacing[1]);
            steepest = trn_max(steepest, x * x + z * z);
        }
    return sqrt(steepest);
}

trn_relief_margin trn_find_relief_margin(const trn_world_state *state,
                                         const trn_residency *residency, const double eye[3])
{
    const trn_map *map = trn_world_map(residency->world);
    const double radius =
        trn_min(widest_radius, most_cells * trn_min(map->spacing_x, map->spacing_z));
    /* The relief's coarser levels read a little farther. */
    const double slope = state->relief_range > 0
                             ? 1.01 * steepest_round(residency, eye, 1.1 * radius) *
                                   fabs(state->values.surface.height_scale)
                             : INFINITY;
    if (!isfinite(slope))
        return (trn_relief_margin){0};
    const double cosine = 1 / sqrt(1 + slope * slope);
    const float range = trn_relief_range(&state->materials, trn_ledge_share((float)cosine));
    return (trn_relief_margin){(float)radius, range * (float)(slope * cosine + 0.002), range};
}
