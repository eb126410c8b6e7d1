#include "witness_world.h"

#include <math.h>

#include "seeded.h"

enum {
    ISLAND = 257,
    CORNER = TERRAIN_MAX_SIDE - ISLAND,
    PICTURE = 150,
    STAMP = 8,
    BRUSHES = TERRAIN_BRUSH_PLANTS + 1
};

static const double spacing = 7.3, side = 400;

terrain_area witness_area(void)
{
    const double start = (CORNER + 90) * spacing;
    return (terrain_area){start, start, start + side, start + side};
}

bool witness_configure(terrain_settings *settings, terrain_error *error)
{
    static const char text[] = "[surface]\nrelief = 1.1\nheight_scale = 0.37\ndetail_height = 0.3\n"
                               "[look]\ntexture_size = 200\n"
                               "[layer4]\ncover = 0.63\n"
                               "[layer5]\ncover = 0.2\naltitude = -1e4, 1e4\n"
                               "[layer6]\nmaterial = gravel\ncover = 0.17\nslope = 3, 27\n"
                               "[layer7]\nmaterial = cracked_mud\ncover = 0.11\nsize = 3.3\n"
                               "[plants]\ngrow = on\n";
    return terrain_settings_parse(settings, text, sizeof text - 1, "the witness's settings", error);
}

static bool read_island(void *user, const terrain_lattice *lattice, float *heights,
                        terrain_error *error)
{
    (void)error;
    const float *island = user;
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++) {
            const int32_t x = lattice->columns[i] - CORNER, z = lattice->rows[j] - CORNER;
            const bool in_lake = (x - 100) * (x - 100) + (z - 130) * (z - 130) < 30;
            *heights++ = x < 0 || z < 0 || in_lake ? NAN : island[z * ISLAND + x];
        }
    return true;
}

static bool generate_island(float *heights, terrain_error *error)
{
    int32_t lines[ISLAND];
    for (int32_t i = 0; i < ISLAND; i++)
        lines[i] = 300 + i;
    TERRAIN_DECLARE(terrain_source, source);
    terrain_generator *generator = terrain_generator_create(1025, 7, NULL, &source, error);
    const terrain_lattice lattice = {lines, lines, ISLAND, ISLAND};
    const bool made = generator && source.read(source.user, &lattice, heights, error);
    terrain_generator_destroy(generator);
    return made;
}

bool witness_bake(const char *path, const terrain_settings *settings, terrain_error *error)
{
    static float island[ISLAND * ISLAND];
    static uint8_t pixels[4 * PICTURE * PICTURE];
    uint64_t seed = 6;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i / 4 % PICTURE < PICTURE / 2 ? 90 * next_share(&seed) : 0);
    const terrain_image colour = {.size = sizeof colour,
                                  .width = PICTURE,
                                  .height = PICTURE,
                                  .rgba = pixels,
                                  .placement = {CORNER, 1.6, 0, CORNER, 0, 1.6}};
    terrain_image splat = colour;
    splat.role = TERRAIN_IMAGE_SPLAT_0;
    const terrain_source source = {.size = sizeof source,
                                   .width = TERRAIN_MAX_SIDE,
                                   .height = TERRAIN_MAX_SIDE,
                                   .spacing_x = spacing,
                                   .spacing_z = spacing,
                                   .read = read_island,
                                   .user = island,
                                   .images = (const terrain_image *[]){&colour, &splat},
                                   .image_count = 2,
                                   .areas = &(terrain_rect){CORNER, CORNER, ISLAND, ISLAND},
                                   .area_count = 1};
    const terrain_bake_desc bake = {
        .size = sizeof bake, .source = &source, .path = path, .settings = settings};
    return generate_island(island, error) && terrain_bake(&bake, error);
}

static bool dab_every_brush(terrain_world *world, terrain_error *error)
{
    float picture[STAMP * STAMP];
    uint64_t seed = 7;
    for (size_t i = 0; i < sizeof picture / sizeof *picture; i++)
        picture[i] = (float)next_share(&seed);
    for (int dab = 0; dab <= 3 * BRUSHES; dab++) {
        terrain_brush brush = {.size = sizeof brush,
                               .kind = (terrain_brush_kind)(dab % BRUSHES),
                               .height = 300,
                               .layer = 1 + dab % 7,
                               .colour = {0.3f, 0.2f, 0.1f},
                               .density = 2.5f,
                               .picture = dab < 2 * BRUSHES ? picture : NULL,
                               .picture_width = STAMP,
                               .picture_height = STAMP};
        brush.picture = brush.kind == TERRAIN_BRUSH_STAMP ? picture : brush.picture;
        /* The last is so wide that it moves the map's own samples. */
        brush.radius = dab < 3 * BRUSHES ? 10 + 15 * next_share(&seed) : 170;
        brush.falloff = next_share(&seed);
        brush.strength = 0.5 + 0.5 * next_share(&seed);
        brush.angle = 100 * next_share(&seed) - 50;
        const double x = witness_area().x0 + side * next_share(&seed);
        const double z = witness_area().z0 + side * next_share(&seed);
        if (!terrain_dab(world, &brush, x, z, error))
            return false;
    }
    return true;
}

static bool add_every_shape(terrain_world *world, terrain_error *error)
{
    static const double corners[4][2] = {{0.3, 0.1}, {0.8, 0.2}, {0.9, 0.7}, {0.4, 0.8}};
    for (int kind = TERRAIN_SHAPE_ROAD; kind <= TERRAIN_SHAPE_PAD; kind++) {
        terrain_shape_point points[4];
        for (int i = 0; i < 4; i++)
            points[i] =
                (terrain_shape_point){witness_area().x0 + side * corners[i][0] / (1 + kind), NAN,
                                      witness_area().z0 + side * corners[i][1] / (1 + kind)};
        terrain_shape shape = {.size = sizeof shape,
                               .kind = (terrain_shape_kind)kind,
                               .points = points,
                               .point_count = 4,
                               .shoulder = 9,
                               .layer = 6,
                               .quiet_relief = 0.7f};
        if (kind != TERRAIN_SHAPE_PAD) {
            shape.width = 11;
            shape.depth = 0.8;
            shape.banking = 0.1;
            shape.max_gradient = 0.12;
        }
        if (!terrain_add_shape(world, &shape, error))
            return false;
    }
    return true;
}

bool witness_edit(terrain_world *world, terrain_error *error)
{
    const float heights[] = {812.25f, 815.1f, 809.7f, 811};
    terrain_plant first = {0};
    size_t count = 0;
    terrain_plants_in_area(world, witness_area(), TERRAIN_ALL_KINDS_BUT_GRASS, TERRAIN_WAIT, &first,
                           1, &count);
    return terrain_remove_plant(world, first.id, first.position[0], first.position[2], error) &&
           terrain_write_samples(world, (terrain_rect){CORNER + 135, CORNER + 95, 2, 2}, heights,
                                 NULL, error) &&
           dab_every_brush(world, error) && add_every_shape(world, error);
}
