#include "game_land.h"

#include <math.h>

enum {
    SIDE = 2049,
    LAYER_SCREE = 2,
    LAYER_SOIL = 3
};

/* The generated mountains at a quarter of their size, which suits a walker. */
static const double scale = 0.25;

static bool create_world(game_land *land, terrain_settings *settings, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_source, source);
    land->generator = terrain_generator_create(SIDE, 1, NULL, &source, error);
    /* Full detail round the player, so that what physics collides with is what is drawn. */
    if (!land->generator ||
        !terrain_settings_set_number(settings, "tessellation.near_distance", 25, error) ||
        !terrain_settings_set(settings, "plants.grow", "on", error) ||
        !terrain_settings_set(settings, "plant5.form", "off", error) || /* No stones. */
        !terrain_settings_set(settings, "streaming.expect_edits", "on", error) ||
        !terrain_settings_set_number(settings, "surface.relief", 1, error) ||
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

bool land_lay_road(const game_land *land, double x, double z, terrain_error *error)
{
    /* With a y of NaN, each point takes the ground's height. */
    const terrain_shape_point points[] = {{x - 90, NAN, z + 25}, {x - 40, NAN, z},
                                          {x, NAN, z},           {x + 30, NAN, z - 4},
                                          {x + 55, NAN, z - 40}, {x + 60, NAN, z - 100}};
    TERRAIN_DECLARE(terrain_shape, road);
    road.points = points;
    road.point_count = sizeof points / sizeof *points;
    road.width = 4;
    road.shoulder = 2;
    road.banking = 0.05;
    road.max_gradient = 0.25;
    road.layer = LAYER_SCREE;
    road.quiet_relief = 0.8F;
    return terrain_add_shape(land->world, &road, error) != 0;
}

bool land_dig_crater(const game_land *land, double x, double z, terrain_error *error)
{
    /* A low rim, a bowl in it, bare soil, and a scorch mark. */
    const terrain_brush brushes[] = {
        {sizeof *brushes, TERRAIN_BRUSH_RAISE, .radius = 11, .falloff = 0.3, .strength = 0.3},
        {sizeof *brushes, TERRAIN_BRUSH_RAISE, .radius = 10, .falloff = 1, .strength = -2.6},
        {sizeof *brushes, TERRAIN_BRUSH_PAINT, .radius = 9, .falloff = 0.4, .strength = 1,
         .layer = LAYER_SOIL},
        {sizeof *brushes, TERRAIN_BRUSH_TINT, .radius = 10, .falloff = 0.9, .strength = 0.85,
         .colour = {0.25F, 0.22F, 0.2F}},
        {sizeof *brushes, TERRAIN_BRUSH_PLANTS, .radius = 10, .falloff = 0.3, .strength = 1}};
    bool dug = true;
    terrain_begin_stroke(land->world);
    for (size_t i = 0; dug && i < sizeof brushes / sizeof *brushes; i++)
        dug = terrain_dab(land->world, &brushes[i], x, z, error);
    terrain_end_stroke(land->world);
    return dug;
}

const char *land_footstep_at(const game_land *land, double x, double z)
{
    /* For the default layers: rock, scree, soil, grass and snow. */
    static const char *const sounds[] = {"clack", "crunch", "thud", "swish", "creak"};
    float weights[TERRAIN_MAX_LAYERS];
    terrain_material_at(land->world, x, z, TERRAIN_WAIT, weights);
    size_t strongest = 0;
    for (size_t layer = 1; layer < sizeof sounds / sizeof *sounds; layer++)
        strongest = weights[layer] > weights[strongest] ? layer : strongest;
    return sounds[strongest];
}
