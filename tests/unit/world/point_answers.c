/* Heights and normals at points. */
#include "unit/world/reference_surface.h"

enum {
    POINTS = 1500
};

static const terrain_rect sizes[] = {{0, 0, 259, 131}, {0, 0, 129, 257}, {0, 0, 1, 1},
                                     {0, 0, 2, 2},     {0, 0, 1, 5000},  {0, 0, 5000, 1}};

/* Mostly anywhere; sometimes on a sample's line or the rim. */
static double pick(test_random *random, double extent, double spacing)
{
    const double anywhere = random_between(random, 0, extent);
    switch (random_below(random, 10)) {
    case 0:
        return floor(anywhere / spacing) * spacing;
    case 1:
        return random_below(random, 2) ? extent : 0;
    default:
        return anywhere;
    }
}

static void check_points(terrain_world *world)
{
    static double xz[2 * POINTS];
    static float heights[POINTS], bare_heights[POINTS], normals[3 * POINTS];
    static uint8_t answers[POINTS];
    reference surface = reference_of(world);
    test_random random = {1};
    for (size_t i = 0; i < POINTS; i++) {
        xz[2 * i] = pick(&random, surface.extent_x, surface.spacing_x);
        xz[2 * i + 1] = pick(&random, surface.extent_z, surface.spacing_z);
    }
    size_t ground = terrain_heights_at(world, xz, POINTS, TERRAIN_WAIT, heights, normals, answers);
    assert_int_equal(
        terrain_heights_at(world, xz, POINTS, TERRAIN_NO_WAIT, bare_heights, NULL, NULL), ground);
    assert_memory_equal(heights, bare_heights, sizeof heights);
    for (size_t i = 0; i < POINTS; i++) {
        const double x = xz[2 * i], z = xz[2 * i + 1];
        float height, normal[3];
        const terrain_answer answer = terrain_height_at(world, x, z, TERRAIN_WAIT, &height, normal);
        assert_int_equal(answer, reference_hole(&surface, x, z) ? TERRAIN_HOLE : TERRAIN_GROUND);
        assert_near(height, reference_height(&surface, x, z), 1e-4);
        assert_true(answers[i] == answer && heights[i] == height);
        assert_memory_equal(normal, &normals[3 * i], sizeof normal);
        ground -= answer == TERRAIN_GROUND;
    }
    assert_int_equal(ground, 0);
    reference_free(&surface);
}

static void heights_follow_the_definition(void **state)
{
    (void)state;
    for (size_t size = 0; size < TRN_COUNT(sizes); size++) {
        terrain_world *world = make_awkward_world(sizes[size].width, sizes[size].height);
        for (int kind = 0; kind < SURFACE_KINDS; kind++) {
            configure(world, surface_kinds[kind]);
            check_points(world);
        }
        terrain_world_destroy(world);
    }
}

static void normals_are_the_surfaces_own(void **state)
{
    (void)state;
    const double step = 1e-7;
    terrain_world *world = make_awkward_world(150, 140);
    for (int kind = 0; kind < SURFACE_KINDS; kind++) {
        configure(world, surface_kinds[kind]);
        reference surface = reference_of(world);
        test_random random = {2};
        for (int i = 0; i < POINTS; i++) {
            const double x = random_between(&random, 0, surface.extent_x);
            const double z = random_between(&random, 0, surface.extent_z);
            const double y = reference_height(&surface, x, z);
            const double east = (reference_height(&surface, x + step, z) - y) / step;
            const double south = (reference_height(&surface, x, z + step) - y) / step;
            const double length = sqrt(east * east + south * south + 1);
            float normal[3];
            terrain_height_at(world, x, z, TERRAIN_WAIT, NULL, normal);
            assert_near(normal[0], -east / length, 1e-4);
            assert_near(normal[1], 1 / length, 1e-4);
            assert_near(normal[2], -south / length, 1e-4);
        }
        reference_free(&surface);
    }
    terrain_world_destroy(world);
}

static void points_off_the_map_are_outside(void **state)
{
    (void)state;
    terrain_world *world = make_awkward_world(11, 11);
    const double off[] = {-1e-9, 31.001, NAN, INFINITY, -INFINITY, 1e300};
    for (size_t i = 0; i < TRN_COUNT(off); i++) {
        const double xz[] = {off[i], 1, 1, 1, 1, off[i]};
        float heights[3] = {5, 5, 5}, normals[9];
        uint8_t answers[3];
        assert_int_equal(terrain_heights_at(world, xz, 3, TERRAIN_WAIT, heights, normals, answers),
                         1);
        const terrain_answer why = isfinite(off[i]) ? TERRAIN_OUTSIDE : TERRAIN_INVALID;
        assert_true(answers[0] == why && answers[2] == why);
        assert_true(heights[0] == 0 && normals[6] == 0 && normals[7] == 1 && normals[8] == 0);
        assert_int_equal(terrain_height_at(world, off[i], 1, TERRAIN_NO_WAIT, NULL, NULL), why);
    }
    assert_int_equal(terrain_height_at(NULL, 1, 1, TERRAIN_WAIT, NULL, NULL), TERRAIN_INVALID);
    uint8_t answers[2] = {TERRAIN_GROUND, TERRAIN_GROUND};
    assert_int_equal(terrain_heights_at(world, NULL, 2, TERRAIN_WAIT, NULL, NULL, answers), 0);
    assert_true(answers[0] == TERRAIN_INVALID && answers[1] == TERRAIN_INVALID);
    terrain_world_destroy(world);
}

static trn_detail detail_of(terrain_world *world)
{
    const trn_detail detail = trn_world_freeze(world)->detail;
    trn_world_thaw(world);
    return detail;
}

static void the_rock_tiles_and_is_centred(void **state)
{
    (void)state;
    terrain_world *world = make_awkward_world(9, 9);
    const uint64_t flat = detail_of(world).revision;
    configure(world, "[surface]\ndetail_height = 1");
    const trn_detail rock = detail_of(world);
    assert_true(flat != 0 && rock.revision != flat && rock.side == 256);
    assert_near(rock.high - rock.low, 1, 1e-6);
    double sum = 0, inner = 0, seams = 0;
    for (int32_t i = 0; i < 256 * 256; i++) {
        const double steps = fabsf(rock.values[i] - rock.values[i / 256 * 256 + (i + 1) % 256]) +
                             fabsf(rock.values[i] - rock.values[(i + 256) % (256 * 256)]);
        sum += rock.values[i];
        *(i % 256 == 255 || i / 256 == 255 ? &seams : &inner) += steps;
    }
    assert_near(sum / (256 * 256), 0, 1e-6);
    assert_true(seams / 511 < 1.5 * inner / (255 * 255));
    terrain_world_destroy(world);
}

static void a_games_picture_replaces_the_rock(void **state)
{
    (void)state;
    terrain_error error;
    test_map map = flat_map(9, 9);
    terrain_world *world = make_array_world(&map, "[surface]\ndetail_height = 8\ndetail_size = 2");
    float rock, height, picture[4] = {1, 0, 0, 0};
    terrain_height_at(world, 2.5, 4.5, TERRAIN_WAIT, &rock, NULL);

    assert_ok(terrain_world_set_detail(world, picture, 2, &error), error);
    picture[3] = NAN;
    assert_false(terrain_world_set_detail(world, picture, 2, &error));
    assert_non_null(strstr(error.message, "column 1, row 1"));
    assert_false(terrain_world_set_detail(world, picture, 3, &error));
    assert_false(terrain_world_set_detail(world, picture, 4096, &error));
    terrain_height_at(world, 2.5, 4.5, TERRAIN_WAIT, &height, NULL);
    assert_near(height, 8 * 0.25 * 0.75, 1e-6);

    assert_ok(terrain_world_set_detail(world, NULL, 0, &error), error);
    terrain_height_at(world, 2.5, 4.5, TERRAIN_WAIT, &height, NULL);
    assert_true(height == rock);
    terrain_world_destroy(world);
    free(map.heights);
}

static void map_coordinates_go_both_ways(void **state)
{
    (void)state;
    test_map map = flat_map(5, 5);
    terrain_source source = array_source(&map);
    const double xz[2] = {6, 20};
    double place[2] = {0}, back[2] = {0};
    terrain_world *world = make_world(&source, "", NULL);
    assert_false(terrain_world_to_geo(world, xz, place) || terrain_world_from_geo(world, xz, back));
    terrain_world_destroy(world);

    const terrain_georeference where = {sizeof where, "EPSG:32612", {1000, 3, 1, 5000, 0.5, -4}};
    source.georeference = &where;
    source.spacing_x = 2;
    source.spacing_z = 5;
    world = make_world(&source, "", NULL);
    assert_true(terrain_world_to_geo(world, xz, place) &&
                terrain_world_from_geo(world, place, back));
    assert_true(place[0] == 1013 && place[1] == 4985.5);
    assert_near(back[0], 6, 1e-9);
    assert_near(back[1], 20, 1e-9);
    assert_string_equal(info_of(world).georeference->system, "EPSG:32612");
    terrain_world_destroy(world);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_follow_the_definition),
        cmocka_unit_test(normals_are_the_surfaces_own),
        cmocka_unit_test(points_off_the_map_are_outside),
        cmocka_unit_test(the_rock_tiles_and_is_centred),
        cmocka_unit_test(a_games_picture_replaces_the_rock),
        cmocka_unit_test(map_coordinates_go_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
