/* What the ground, the rules and the edits have to say about where plants stand. Each plant is
 * checked against the public queries of the ground. */
#include <stdio.h>

#include <terrain/material.h>

#include "unit/scatter/found_plants.h"
#include "world/world_materials.h"
#include "world/world_scatter.h"

static const terrain_area square = {0, 0, 512, 512};

static void slope_altitude_sea_and_lean_hold(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(
        129, 4,
        EVEN_KIND "slope = 6, 15\naltitude = 880, 912\nlean = 1\n[plants]\nsea_level = 890\n",
        NULL);
    const found_plants found = find_plants(world, square, EVEN);
    assert_true(found.count > 1000);
    for (const terrain_plant *plant = found.plants; plant < found.plants + found.count; plant++) {
        float y = 0, normal[3];
        terrain_height_at(world, plant->position[0], plant->position[2], TERRAIN_WAIT, &y, normal);
        assert_near(plant->position[1], y, 1e-4);
        assert_near(y, 901, 11);
        assert_near(acosf(normal[1]) * 180 / M_PI, 10.5, 4.55);
        for (int axis = 0; axis < 3; axis++)
            assert_near(plant->up[axis], normal[axis], 1e-5);
    }
    free(found.plants);
    terrain_world_destroy(world);
}

static void only_the_named_layers_bear_a_kind(void **state)
{
    (void)state;
    terrain_world *world =
        hilly_world(129, 4, EVEN_KIND "layers = Soil 2\n[layer4]\ncover = 0.5\n", NULL);
    const found_plants found = find_plants(world, square, EVEN);
    assert_in_range(found.count, 2000, 10000);
    for (const terrain_plant *plant = found.plants; plant < found.plants + found.count; plant++) {
        float weights[TERRAIN_MAX_LAYERS];
        terrain_material_at(world, plant->position[0], plant->position[2], TERRAIN_WAIT, weights);
        assert_true(weights[1] + weights[2] > 0.69F);
    }
    dab(world, BRUSH(TERRAIN_BRUSH_PAINT, .radius = 150, .strength = 1, .layer = 5), 256, 256);
    assert_int_equal(count_plants(world, (terrain_area){160, 160, 350, 350}, EVEN), 0);
    free(found.plants);
    terrain_world_destroy(world);

    terrain_error error;
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    char value[64];
    assert_ok(terrain_settings_set(settings, "plant1.layers", "32,1 cracked-mud,  rock", &error),
              error);
    terrain_settings_get(settings, "plant1.layers", value, sizeof value);
    assert_string_equal(value, "rock, cracked_mud, 1, 32");
    const char *const bad[] = {"", ",", "0", "33", "1.5", "grass, sand"};
    for (size_t i = 0; i < TRN_COUNT(bad); i++)
        assert_false(terrain_settings_set(settings, "plant1.layers", bad[i], &error));
    terrain_settings_destroy(settings);
}

static void trees_stand_where_the_ground_is_coloured_as_woods(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(257, 30, "[plants]\ngrow = on\n", NULL);
    const terrain_area area = {3000, 3000, 4000, 4000};
    const found_plants trees = find_plants(world, area, TERRAIN_KIND_BIT(2) | TERRAIN_KIND_BIT(3));
    const trn_material_inputs inputs = {&world->state.materials, NULL};
    trn_ground_reader reader = trn_begin_reading(&world->ground, TERRAIN_WAIT);
    size_t in_woods = 0;
    for (const terrain_plant *tree = trees.plants; tree < trees.plants + trees.count; tree++) {
        trn_ground_site at;
        trn_read_site(&reader, inputs.uniforms, tree->position[0], tree->position[2], false, &at);
        const trn_noises noise = trn_noises_at(at.site.x, at.site.z, 4);
        in_woods += trn_wooded(&inputs, trn_begin_placing(&inputs, at.site, noise), noise) > 0;
    }
    trn_end_reading(&reader);
    assert_true(trees.count > 2000 && in_woods > trees.count * 95 / 100);

    double expected = 0;
    test_random random = {5};
    for (int i = 0; i < 8000; i++) {
        const double xz[2] = {random_between(&random, 3000, 4000),
                              random_between(&random, 3000, 4000)};
        float abundance = 0;
        trn_world_abundance(world, 2 + i % 2, xz, 1, 0, &abundance);
        expected += abundance * world->state.plants.of[1 + i % 2].density * 1e6 / 4000;
    }
    assert_near((double)trees.count / expected, 1, 0.1);
    free(trees.plants);
    terrain_world_destroy(world);
}

/* Where relief has moved the surface to right above or below (x, z), by plain search. */
static double height_of_relief(terrain_world *world, double x, double z)
{
    double from[2] = {x, z}, moved[3] = {0};
    for (int step = 0; step < 12; step++) {
        terrain_relief_at(world, from[0], from[1], TERRAIN_WAIT, moved, NULL);
        from[0] += 0.5 * (x - moved[0]);
        from[1] += 0.5 * (z - moved[2]);
    }
    return moved[1];
}

static void plants_stand_on_the_relief(void **state)
{
    (void)state;
    terrain_world *world =
        hilly_world(129, 4, EVEN_KIND "[surface]\nrelief = 2\n[look]\ntexture_size = 128\n", NULL);
    const terrain_area area = {100, 100, 220, 220};
    size_t count = 0;
    assert_int_equal(terrain_plants_in_area(world, area, EVEN, TERRAIN_NO_WAIT, NULL, 0, &count),
                     TERRAIN_NOT_LOADED);
    const found_plants found = find_plants(world, area, EVEN);
    double miss = 0, relief = 0;
    for (const terrain_plant *plant = found.plants; plant < found.plants + found.count; plant++) {
        const double x = plant->position[0], z = plant->position[2];
        const double y = height_of_relief(world, x, z);
        assert_near(plant->position[1], y, 0.05);
        miss += fabs(plant->position[1] - y);
        relief += fabs(y_at(world, x, z) - y);
    }
    assert_true(found.count > 500 && miss < relief / 5);
    free(found.plants);
    terrain_world_destroy(world);
}

static void plants_follow_edits(void **state)
{
    (void)state;
    terrain_error error;
    terrain_world *world = hilly_world(129, 4, EVEN_KIND, NULL);
    const uint64_t untouched = hash_plants(world, square, EVEN);
    const found_plants before = find_plants(world, square, EVEN);
    const terrain_plant felled = *find_same(before, &before.plants[7]);
    const terrain_shape_point line[] = {{40, NAN, 480}, {480, NAN, 480}};
    terrain_begin_stroke(world);
    assert_ok(
        terrain_remove_plant(world, felled.id, felled.position[0], felled.position[2], &error),
        error);
    dab(world, BRUSH(TERRAIN_BRUSH_RAISE, .radius = 30, .falloff = 1, .strength = 6), 100, 100);
    dab(world, BRUSH(TERRAIN_BRUSH_HOLE, .radius = 20, .strength = 1), 200, 100);
    dab(world, BRUSH(TERRAIN_BRUSH_PLANTS, .radius = 20, .strength = 1), 300, 100);
    dab(world, BRUSH(TERRAIN_BRUSH_PLANTS, .radius = 50, .strength = 1, .density = 4), 100, 300);
    add_shape(world, SHAPE(line, .width = 10));
    fill_rect(world, (terrain_rect){80, 70, 10, 10}, NAN);
    terrain_end_stroke(world);

    const found_plants after = find_plants(world, square, EVEN);
    assert_null(find_same(after, &felled));
    for (const terrain_plant *plant = after.plants; plant < after.plants + after.count; plant++) {
        const double x = plant->position[0], z = plant->position[2];
        float y = 0;
        assert_int_equal(terrain_height_at(world, x, z, TERRAIN_WAIT, &y, NULL), TERRAIN_GROUND);
        assert_near(plant->position[1], y, 1e-4);
        assert_true(hypot(x - 300, z - 100) > 19.5 && (fabs(z - 480) > 4.5 || fabs(x - 260) > 220));
        assert_true(find_same(before, plant) || hypot(x - 100, z - 300) < 50.5);
    }
    for (const terrain_plant *plant = before.plants; plant < before.plants + before.count; plant++)
        if (plant->position[0] < 170 && plant->position[2] < 460 && plant->id != felled.id)
            assert_true(find_same(after, plant)->yaw == plant->yaw);
    assert_near((double)count_plants(world, (terrain_area){70, 270, 130, 330}, EVEN),
                4 * 0.05 * 3600, 60);
    assert_ok(terrain_undo(world, &error), error);
    assert_int_equal(hash_plants(world, square, EVEN), untouched);
    free(before.plants);
    free(after.plants);
    terrain_world_destroy(world);
}

static void imagery_is_left_bare(void **state)
{
    (void)state;
    const test_map map = flat_map(65, 65);
    uint8_t pixels[65 * 65 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i / 4 % 65 < 32 ? 255 : 0;
    const terrain_image image = image_of(TERRAIN_IMAGE_COLOUR, 65, 65, pixels), *images = &image;
    terrain_source source = array_source(&map);
    source.images = &images;
    source.image_count = 1;
    terrain_world *world = make_world(&source, EVEN_KIND "density = 1\n", NULL);
    const terrain_area west = {0, 0, 30, 64}, east = {34, 0, 64, 64};
    assert_int_equal(count_plants(world, west, EVEN), 0);
    assert_near((double)count_plants(world, east, EVEN), 30 * 64, 100);
    configure(world, EVEN_KIND "density = 1\n[plants]\nover_imagery = on\n");
    assert_near((double)count_plants(world, west, EVEN), 30 * 64, 100);
    free(map.heights);
    terrain_world_destroy(world);
}

static void assert_shares(terrain_world *world, double north_west, double north_east, double south)
{
    const double full = 0.05 * 120 * 120;
    assert_near((double)count_plants(world, (terrain_area){0, 0, 120, 120}, EVEN) / full,
                north_west, 0.06);
    assert_near((double)count_plants(world, (terrain_area){392, 0, 512, 120}, EVEN) / full,
                north_east, 0.06);
    assert_near((double)count_plants(world, (terrain_area){0, 392, 120, 512}, EVEN) / full, south,
                0.06);
}

static void a_picture_steers_the_density(void **state)
{
    /* 2 x 2 grey pixels: 0, 255 and 128, 128. */
    static const uint8_t png[] = {
        137, 80,  78,  71,  13,  10,  26,  10, 0,  0,   0,   13,  73,  72,  68,  82, 0,   0,
        0,   2,   0,   0,   0,   2,   8,   0,  0,  0,   0,   87,  221, 82,  248, 0,  0,   0,
        14,  73,  68,  65,  84,  120, 156, 99, 96, 248, 207, 208, 208, 0,   0,   5,  130, 2,
        0,   249, 179, 148, 183, 0,   0,   0,  0,  73,  69,  78,  68,  174, 66,  96, 130};
    terrain_error error;
    test_faults faults;
    faults_init(&faults);
    char text[1024];
    (void)snprintf(text, sizeof text, EVEN_KIND "density_picture = %s\n",
                   scratch_write(*state, "density.png", png, sizeof png));
    terrain_world *world = hilly_world(129, 4, text, &faults.hooks);
    assert_shares(world, 0, 1, 0.5);
    assert_ok(terrain_set_density_picture(world, 9, (const uint8_t[]){255, 0}, 1, 2, &error),
              error);
    assert_shares(world, 1, 1, 0);
    assert_false(terrain_set_density_picture(world, 9, png, 0, 2, &error));
    assert_false(terrain_set_density_picture(world, 17, png, 1, 1, &error));
    assert_ok(terrain_set_density_picture(world, 9, NULL, 0, 0, &error), error);

    terrain_settings *settings = terrain_settings_create(NULL, &error);
    terrain_settings_set(settings, "plant2.density_picture", scratch_path(*state, "density.png"),
                         &error);
    terrain_settings_set(settings, "plant9.density_picture",
                         scratch_write(*state, "cut.png", png, 50), &error);
    assert_false(terrain_world_configure(world, settings, &error));
    assert_non_null(strstr(error.message, "plant9.density_picture"));
    assert_shares(world, 0, 1, 0.5);
    terrain_settings_destroy(settings);
    terrain_world_destroy(world);
    assert_true(faults_clean(&faults));
}

static void rough_scattering_asks_for_no_tile(void **state)
{
    (void)state;
    terrain_world *world =
        hilly_world(513, 4, "[plants]\ngrow = on\n[plant2]\ndensity = 0.02\n", NULL);
    fill_rect(world, (terrain_rect){400, 400, 1, 1}, 900);
    const terrain_area area = {0, 0, 900, 900};
    trn_plant_list list = {calloc(30000, sizeof(terrain_plant)), 30000, 0};
    const uint64_t loaded = info_of(world).tiles_loaded;
    const trn_scatter_request request = {2, area, 1, true, TERRAIN_NO_WAIT};
    assert_int_equal(trn_world_scatter(world, &request, &list), TERRAIN_NOT_LOADED);
    settle(world);
    assert_int_equal(info_of(world).tiles_loaded, loaded);

    const found_plants exact = find_plants(world, area, TERRAIN_KIND_BIT(2));
    size_t shared = 0;
    for (size_t i = 0; i < list.count; i++)
        shared += find_same(exact, &list.plants[i]) != NULL;
    print_message("%zu rough and %zu exact trees, of which %zu are the same.\n", list.count,
                  exact.count, shared);
    assert_true(shared > 500 && shared > exact.count * 7 / 10 && shared > list.count * 7 / 10);
    free(list.plants);
    free(exact.plants);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slope_altitude_sea_and_lean_hold),
        cmocka_unit_test(only_the_named_layers_bear_a_kind),
        cmocka_unit_test(trees_stand_where_the_ground_is_coloured_as_woods),
        cmocka_unit_test(plants_stand_on_the_relief),
        cmocka_unit_test(plants_follow_edits),
        cmocka_unit_test(imagery_is_left_bare),
        cmocka_unit_test_setup_teardown(a_picture_steers_the_density, scratch_setup,
                                        scratch_teardown),
        cmocka_unit_test(rough_scattering_asks_for_no_tile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
