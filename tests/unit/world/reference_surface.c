#include "unit/world/reference_surface.h"

const char *const surface_kinds[SURFACE_KINDS] = {
    "[surface]\nsmoothing = linear",
    "[surface]\nsmoothing = cubic",
    "[surface]\nsmoothing = linear\nheight_scale = -1.5\nheight_bias = 80",
    "[surface]\nsmoothing = linear\ndetail_height = 2\ndetail_size = 90",
    "[surface]\ndetail_height = 3\ndetail_size = 50",
    "[surface]\ndetail_height = 1\ndetail_size = 200\nheight_scale = -0.5\nheight_bias = -7",
    "[surface]\nheight_scale = 0\ndetail_height = 1"};

terrain_world *make_awkward_world(int32_t width, int32_t height)
{
    test_map map = rough_map(width, height);
    for (int32_t row = 0; row < height; row++)
        for (int32_t column = width * 3 / 4 + 1; column < width; column++)
            *map_at(&map, column, row) += 40;
    *map_at(&map, width / 3, height / 3) += 150;
    if (width > 40 && height > 40)
        cut_disc(&map, width / 2, height - 12, 9);
    terrain_source source = array_source(&map);
    source.spacing_x = 3.1;
    source.spacing_z = 1.7;
    terrain_world *world = make_world(&source, "", NULL);
    free(map.heights);
    return world;
}

reference reference_of(terrain_world *world)
{
    const terrain_world_info info = info_of(world);
    reference surface = {.heights = samples_of(world, false),
                         .voids = samples_of(world, true),
                         .spacing_x = info.spacing_x,
                         .spacing_z = info.spacing_z,
                         .extent_x = (info.width - 1) * info.spacing_x,
                         .extent_z = (info.height - 1) * info.spacing_z};
    const trn_world_state *state = trn_world_freeze(world);
    surface.values = state->values.surface;
    surface.detail = state->detail;
    trn_world_thaw(world);
    return surface;
}

void reference_free(reference *surface)
{
    free(surface->heights.heights);
    free(surface->voids.heights);
}

bool reference_covers(const reference *surface, double x, double z)
{
    return x >= 0 && z >= 0 && x <= surface->extent_x && z <= surface->extent_z;
}

static double sample(const test_map *map, int32_t column, int32_t row)
{
    return *map_at(map, trn_clamp(column, 0, map->width - 1), trn_clamp(row, 0, map->height - 1));
}

static double catmull_rom(const double p[4], double t)
{
    return 0.5 * (2 * p[1] + (p[2] - p[0]) * t + (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3]) * t * t +
                  (3 * p[1] - p[0] - 3 * p[2] + p[3]) * t * t * t);
}

/* Along one axis, given as a step of (1, 0) or (0, 1). */
static double central_difference(const test_map *map, int32_t column, int32_t row, int32_t east,
                                 int32_t south)
{
    const int32_t at = east ? column : row, last = (east ? map->width : map->height) - 1;
    const int32_t steps = (at > 0) + (at < last);
    return steps == 0 ? 0
                      : (sample(map, column + east, row + south) -
                         sample(map, column - east, row - south)) /
                            steps;
}

static double tent(double fraction, int32_t side)
{
    return side ? fraction : 1 - fraction;
}

static double detail_at(const reference *surface, double x, double z)
{
    const int32_t side = surface->detail.side;
    const double s = x / surface->values.detail_size * side - 0.5 + side;
    const double t = z / surface->values.detail_size * side - 0.5 + side;
    double sum = 0;
    for (int32_t j = 0; j < 2; j++)
        for (int32_t i = 0; i < 2; i++)
            sum += tent(s - floor(s), i) * tent(t - floor(t), j) *
                   surface->detail.values[((int64_t)t + j) % side * side + ((int64_t)s + i) % side];
    return sum;
}

double reference_height(const reference *surface, double x, double z)
{
    const test_map *map = &surface->heights;
    const trn_surface_values *values = &surface->values;
    const int32_t column = (int32_t)(x / surface->spacing_x),
                  row = (int32_t)(z / surface->spacing_z);
    const double u = x / surface->spacing_x - column, v = z / surface->spacing_z - row;
    double height = 0, slope_x = 0, slope_z = 0;
    for (int32_t j = 0; j < 2; j++)
        for (int32_t i = 0; i < 2; i++) {
            const double weight = tent(u, i) * tent(v, j);
            height += weight * sample(map, column + i, row + j);
            if (values->detail_height == 0)
                continue;
            slope_x += weight * central_difference(map, column + i, row + j, 1, 0);
            slope_z += weight * central_difference(map, column + i, row + j, 0, 1);
        }
    if (values->smoothing == TRN_SMOOTHING_CUBIC) {
        double rows[4], taps[4];
        for (int32_t j = 0; j < 4; j++) {
            for (int32_t i = 0; i < 4; i++)
                taps[i] = sample(map, column + i - 1, row + j - 1);
            rows[j] = catmull_rom(taps, u);
        }
        height = catmull_rom(rows, v);
    }
    if (values->detail_height != 0) {
        const double steepness = hypot(slope_x / surface->spacing_x, slope_z / surface->spacing_z);
        height +=
            values->detail_height * (0.25 + 0.75 * fmin(steepness, 1)) * detail_at(surface, x, z);
    }
    return (height - values->height_bias) * values->height_scale;
}

bool reference_hole(const reference *surface, double x, double z)
{
    return isnan(sample(&surface->voids, (int32_t)lround(x / surface->spacing_x),
                        (int32_t)lround(z / surface->spacing_z)));
}
