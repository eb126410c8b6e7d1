#include "game_land.h"

#include <math.h>

enum {
    SIDE = 2049,
    CRATER_SAMPLES = 15
};

/* The generated mountains at a quarter of their size, which suits a walker. */
static const double scale = 0.25;
static const double crater_radius = 7, crater_depth = 2.5;

static bool create_world(game_land *land, terrain_settings *settings, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_source, source);
    land->generator = terrain_generator_create(SIDE, 1, NULL, &source, error);
    /* Full detail round the player, so that what physics collides with is what is drawn. */
    if (!land->generator ||
        !terrain_settings_set_number(settings, "tessellation.near_distance", 25, error) ||
        !terrain_settings_set_number(settings, "surface.height_scale", scale, error))
        return false;
    land->side = SIDE;
    land->spacing = source.spacing_x = source.spacing_z = source.spacing_x * scale;
    source.max_slope /= (float)scale;

    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.source = &source;
    desc.settings = settings;
    land->world = terrain_world_create(&desc, error);
    return land->world != NULL;
}

bool land_open(game_land *land, terrain_error *error)
{
    terrain_settings *settings = terrain_settings_create(NULL, error);
    const bool opened = settings && create_world(land, settings, error);
    terrain_settings_destroy(settings);
    return opened;
}

void land_close(game_land *land)
{
    terrain_world_destroy(land->world);
    terrain_generator_destroy(land->generator);
}

/* How far the ground within 15 m leans from the level, at worst. */
static float unevenness(const game_land *land, double x, double z)
{
    float worst = 0;
    for (int row = -3; row <= 3; row++)
        for (int column = -3; column <= 3; column++) {
            float normal[3];
            terrain_height_at(land->world, x + 5 * column, z + 5 * row, TERRAIN_WAIT, NULL, normal);
            worst = fmaxf(worst, 1 - normal[1]);
        }
    return worst;
}

void land_find_clearing(const game_land *land, double *x, double *z)
{
    const double middle = (land->side - 1) * land->spacing / 2;
    float best = INFINITY;
    for (int row = -15; row <= 15; row++)
        for (int column = -15; column <= 15; column++) {
            const float found = unevenness(land, middle + 50 * column, middle + 50 * row);
            if (found < best) {
                best = found;
                *x = middle + 50 * column;
                *z = middle + 50 * row;
            }
        }
}

/* Metres of rise at a distance from the middle: a bowl, and a low rim round it. */
static double crater_profile(double distance)
{
    const double bowl = distance / crater_radius, rim = 4 * (bowl - 1);
    return crater_depth * (0.2 * exp(-rim * rim) - fmax(0, 1 - bowl * bowl));
}

static int32_t first_sample(const game_land *land, double centre)
{
    const double first = round(centre / land->spacing - (CRATER_SAMPLES - 1) / 2.0);
    return (int32_t)fmin(fmax(first, 0), land->side - CRATER_SAMPLES);
}

bool land_dig_crater(const game_land *land, double x, double z, terrain_error *error)
{
    const terrain_rect rect = {first_sample(land, x), first_sample(land, z), CRATER_SAMPLES,
                               CRATER_SAMPLES};
    float heights[CRATER_SAMPLES * CRATER_SAMPLES];
    if (!terrain_read_samples(land->world, rect, heights, NULL, error))
        return false;
    for (int row = 0; row < rect.height; row++)
        for (int column = 0; column < rect.width; column++) {
            const double distance = hypot((rect.column + column) * land->spacing - x,
                                          (rect.row + row) * land->spacing - z);
            /* Samples are heights before surface.height_scale. */
            heights[row * rect.width + column] += (float)(crater_profile(distance) / scale);
        }
    return terrain_write_samples(land->world, rect, heights, NULL, error);
}
