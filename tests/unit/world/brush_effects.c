/* What each brush does, and that points, heightfields and rays see the same fine ground. */
#include "stream/fine_reading.h"
#include "unit/world/shaped_worlds.h"

#define DETAILED "[surface]\ndetail_height = 0.5\nheight_scale = 1.5\nheight_bias = 800"

static void a_small_hole_and_bump_fit_on_any_map(void **state)
{
    (void)state;
    static const double spacings[] = {0.1, 0.25, 1, 30, 64};
    for (size_t i = 0; i < TRN_COUNT(spacings); i++) {
        terrain_world *world = hilly_world(65, spacings[i], DETAILED, NULL);
        const double step = edit_info_of(world).fine_spacing_x, at = 20 * spacings[i] + step;
        assert_true(step <= 0.25);
        const double before = y_at(world, at, at), beside = y_at(world, at + step, at);
        float samples[2][9];
        assert_true(
            terrain_read_samples(world, (terrain_rect){19, 19, 3, 3}, samples[0], NULL, NULL));
        dab(world, BRUSH(.radius = step / 2, .strength = 0.5), at, at);
        assert_near(y_at(world, at, at), before + 0.5, 1e-3);
        assert_near(y_at(world, at + step, at), beside, 1e-5);
        dab(world, BRUSH(.kind = TERRAIN_BRUSH_HOLE, .radius = step / 2, .strength = 1), at, at);
        const double down[3] = {0, -1, 0};
        for (int tenths = 4; tenths <= 6; tenths += 2) {
            const double from[3] = {at + step * tenths / 10, 5000, at};
            assert_int_equal(terrain_height_at(world, from[0], at, TERRAIN_WAIT, NULL, NULL),
                             tenths < 5 ? TERRAIN_HOLE : TERRAIN_GROUND);
            assert_int_equal(terrain_cast_ray(world, from, down, INFINITY, TERRAIN_WAIT, NULL),
                             tenths < 5 ? TERRAIN_MISS : TERRAIN_GROUND);
        }
        assert_true(
            terrain_read_samples(world, (terrain_rect){19, 19, 3, 3}, samples[1], NULL, NULL));
        assert_memory_equal(samples[0], samples[1], sizeof samples[0]);
        assert_in_range(edit_info_of(world).edit_bytes, 8192, 20000);
        terrain_world_destroy(world);
    }
}

static void lowering_undoes_raising_and_erasing_leaves_nothing(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(65, 30, DETAILED, NULL);
    const uint64_t untouched = hash_edits(world);
    dab(world, BRUSH(.radius = 9, .falloff = 0.7, .strength = 1.3), 500, 500);
    dab(world, BRUSH(.radius = 9, .falloff = 0.7, .strength = -1.3), 500, 500);
    assert_int_equal(hash_edits(world), untouched);
    for (terrain_brush_kind kind = TERRAIN_BRUSH_SMOOTH; kind <= TERRAIN_BRUSH_PLANTS; kind++) {
        dab(world, BRUSH(.kind = kind, .radius = 9, .falloff = 0.5, .strength = 0.8, .layer = 3),
            500, 500);
        assert_int_not_equal(hash_edits(world), untouched);
        dab(world, BRUSH(.kind = kind, .radius = 1e6, .strength = 1, .erase = true), 0, 0);
        assert_int_equal(hash_edits(world), untouched);
    }
    assert_int_equal(edit_info_of(world).fine_edits, 0);
    terrain_world_destroy(world);
}

static double roughness(terrain_world *world, double x, double z, double step)
{
    double sum = 0;
    for (int i = -8; i <= 8; i++)
        sum += fabs(y_at(world, x + (i - 1) * step, z) - 2 * y_at(world, x + i * step, z) +
                    y_at(world, x + (i + 1) * step, z));
    return sum;
}

static void smooth_and_flatten_work_at_both_scales(void **state)
{
    (void)state;
    for (int large = 0; large < 2; large++) {
        const double radius = large ? 200 : 12;
        terrain_world *world = hilly_world(513, 1, "[surface]\nheight_scale = 2", NULL);
        dab(world, BRUSH(.radius = 1, .strength = 3), 250, 250);
        const double rough = roughness(world, 250, 250, 0.5),
                     outside = y_at(world, 253 + radius, 250);
        dab(world,
            BRUSH(.kind = TERRAIN_BRUSH_SMOOTH, .radius = radius, .falloff = 0.3, .strength = 1),
            250, 250);
        assert_true(roughness(world, 250, 250, 0.5) < rough / 20);
        dab(world,
            BRUSH(.kind = TERRAIN_BRUSH_FLATTEN, .radius = radius, .falloff = 0.3, .strength = 1,
                  .height = 1777),
            250, 250);
        for (int i = -20; i <= 20; i++)
            assert_near(y_at(world, 250 + radius * i / 50, 250 + radius * i / 51), 1777, 0.02);
        assert_true(y_at(world, 253 + radius, 250) == outside);
        /* A large brush costs by the map's samples. */
        assert_true(edit_info_of(world).edit_bytes < 4 << 20);
        terrain_world_destroy(world);
    }
}

static void a_stamp_is_turned_clockwise(void **state)
{
    (void)state;
    const test_map map = flat_map(33, 33);
    terrain_world *world = make_array_world(&map, "");
    const float picture[2 * 3] = {0, 1, 0, 0, 0, NAN};
    terrain_brush stamp = BRUSH(.kind = TERRAIN_BRUSH_STAMP, .radius = 4, .strength = 2,
                                .picture = picture, .picture_width = 3, .picture_height = 2);
    dab(world, stamp, 8, 8);
    assert_near(y_at(world, 6, 4), 1, 1e-3);
    assert_near(y_at(world, 7, 8), 0.75, 1e-3);
    assert_near(y_at(world, 11, 11), 0, 0);
    stamp.angle = acos(0);
    dab(world, stamp, 22, 22);
    assert_near(y_at(world, 26, 20), 1, 1e-3);
    assert_near(y_at(world, 18, 21), 0, 1e-3);
    terrain_world_destroy(world);
    free(map.heights);
}

static void paint_tint_and_density_blend_by_strength(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(33, 30, "", NULL);
    const trn_live_ground *ground = trn_world_ground(world);
    trn_painted_place paint;
    assert_false(trn_paint_at(ground, 100, 100, &paint));
    dab(world,
        BRUSH(.kind = TERRAIN_BRUSH_PAINT, .radius = 8, .falloff = 1, .strength = 1, .layer = 32),
        100, 100);
    dab(world, BRUSH(.kind = TERRAIN_BRUSH_PAINT, .radius = 9, .strength = 0.25, .layer = 2), 100,
        100);
    dab(world,
        BRUSH(.kind = TERRAIN_BRUSH_TINT, .radius = 9, .strength = 0.5, .colour = {0, 0.5F, 1}),
        100, 100);
    dab(world, BRUSH(.kind = TERRAIN_BRUSH_PLANTS, .radius = 9, .strength = 0.5, .density = 4), 100,
        100);
    assert_true(trn_paint_at(ground, 104, 100, &paint));
    assert_near(paint.weights[31], 0.375, 0.01);
    assert_near(paint.weights[1], 0.25, 0.01);
    assert_near(paint.covered, 0.625, 0.01);
    assert_near(paint.tint[0], 0.5, 0.01);
    assert_near(paint.tint[1], 0.75, 0.01);
    assert_near(paint.tint[2], 1, 0);
    assert_near(trn_plant_density_at(ground, 104, 100), 2.5, 0.01);
    assert_near(trn_plant_density_at(ground, 110, 100), 1, 0);
    /* More layers than a point can hold leave it wholly covered, by the latest most of all. */
    for (int32_t layer = 3; layer < 12; layer++)
        dab(world, BRUSH(.kind = TERRAIN_BRUSH_PAINT, .radius = 9, .strength = 0.5, .layer = layer),
            100, 100);
    assert_true(trn_paint_at(ground, 100, 100, &paint));
    assert_near(paint.covered, 1, 0.005);
    assert_near(paint.weights[10], 0.5, 0.08);
    assert_false(terrain_poll_changes(world, &(uint64_t){0}, NULL));
    terrain_world_destroy(world);
}

/* Against small steps along the ray with point queries. */
static void check_ray(terrain_world *world, const double from[3], const double to[3], int *hits)
{
    terrain_hit hit;
    const bool struck = terrain_cast_segment(world, from, to, TERRAIN_WAIT, &hit) == TERRAIN_GROUND;
    const double length = hypot(hypot(to[0] - from[0], to[2] - from[2]), to[1] - from[1]);
    const double side = from[1] > y_at(world, from[0], from[2]) ? 1 : -1;
    for (int step = 0; step < 600 && step * length / 600 < hit.distance; step++) {
        const double t = step / 600.0;
        const double y = y_at(world, trn_mix(from[0], to[0], t), trn_mix(from[2], to[2], t));
        assert_true(side * (trn_mix(from[1], to[1], t) - y) > -0.01);
    }
    if (!struck)
        return;
    float y, normal[3];
    terrain_height_at(world, hit.position[0], hit.position[2], TERRAIN_WAIT, &y, normal);
    assert_near(hit.position[1], y, 1e-3);
    assert_near(hit.normal[0], normal[0], 1e-3);
    const double run = 1e-2, rise = y_at(world, hit.position[0] + run, hit.position[2]) - y;
    *hits += fabs(rise / run + normal[0] / normal[1]) < 0.1;
}

static void rays_meet_the_ground_that_points_give(void **state)
{
    (void)state;
    static const char *const settings[] = {"[surface]\nsmoothing = linear", "", DETAILED,
                                           "[surface]\nheight_scale = -1"};
    test_random random = {5};
    for (size_t i = 0; i < TRN_COUNT(settings); i++) {
        terrain_world *world = hilly_world(i % 2 ? 300 : 11, i % 2 ? 1 : 30, settings[i], NULL);
        for (int j = 0; j < 30; j++)
            dab(world,
                BRUSH(.radius = random_between(&random, 0.2, 8), .falloff = j % 3 / 2.0,
                      .strength = random_between(&random, -9, 9)),
                random_between(&random, 100, 160), random_between(&random, 100, 160));
        const terrain_shape_point points[] = {
            {90, NAN, 100}, {130, y_at(world, 130, 140) + 20, 140}, {170, NAN, 110}};
        add_shape(world, SHAPE(points, .width = 5, .shoulder = 3, .banking = 0.2));
        int hits = 0;
        for (int j = 0; j < 250; j++) {
            double ends[2][3];
            for (int end = 0; end < 2; end++) {
                ends[end][0] = random_between(&random, 80, 180);
                ends[end][2] = random_between(&random, 80, 180);
                ends[end][1] =
                    y_at(world, ends[end][0], ends[end][2]) + random_between(&random, -3, 15);
            }
            check_ray(world, ends[0], ends[1], &hits);
        }
        /* Most also have the normal that a finite difference gives; the rest lie on creases. */
        assert_true(hits > 120);
        terrain_world_destroy(world);
    }
}

static bool read_level(void *user, const terrain_lattice *lattice, float *heights,
                       terrain_error *error)
{
    (void)user, (void)error;
    memset(heights, 0,
           (size_t)lattice->column_count * (size_t)lattice->row_count * sizeof *heights);
    return true;
}

static void the_far_corner_of_the_least_and_greatest_map_takes_edits(void **state)
{
    (void)state;
    static const int32_t sides[] = {1, 2, TERRAIN_MAX_SIDE};
    for (size_t i = 0; i < TRN_COUNT(sides); i++) {
        const terrain_source source = {sizeof source,      sides[i],        sides[i],      64, 64,
                                       .read = read_level, .max_height = 1, .max_slope = 1};
        terrain_world *world = make_world(&source, "", NULL);
        const double end = (sides[i] - 1) * 64.0;
        dab(world, BRUSH(.radius = 2, .strength = 3), end, end);
        dab(world, BRUSH(.kind = TERRAIN_BRUSH_SMOOTH, .radius = 1, .strength = 1), end, end);
        terrain_hit hit;
        assert_int_equal(terrain_cast_ray(world, (double[]){end, 9, end}, (double[]){0, -1, 0}, 99,
                                          TERRAIN_WAIT, &hit),
                         TERRAIN_GROUND);
        assert_near(hit.position[1], 3, 1e-3);
        const terrain_shape_point points[] = {{end - 30, 7, end}, {end + 30, 7, end}};
        add_shape(world, SHAPE(points, .width = 2));
        assert_near(y_at(world, end, end), 7, 0);
        assert_true(
            terrain_revert(world, &(terrain_area){-INFINITY, -INFINITY, INFINITY, INFINITY}, NULL));
        assert_near(y_at(world, end, end), 0, 0);
        terrain_world_destroy(world);
    }
}

static void a_wrong_brush_is_refused_with_its_fault(void **state)
{
    (void)state;
    const struct {
        terrain_brush brush;
        const char *words;
    } cases[] = {
        {{.radius = 1}, "terrain_brush"},
        {BRUSH(.kind = (terrain_brush_kind)9, .radius = 1), "kind"},
        {BRUSH(.radius = NAN), "radius"},
        {BRUSH(.radius = 1, .falloff = 2), "falloff"},
        {BRUSH(.radius = 1, .strength = INFINITY), "strength"},
        {BRUSH(.kind = TERRAIN_BRUSH_SMOOTH, .radius = 1, .strength = 2), "strength"},
        {BRUSH(.kind = TERRAIN_BRUSH_STAMP, .radius = 1), "picture"},
        {BRUSH(.kind = TERRAIN_BRUSH_PAINT, .radius = 1, .layer = 33), "layer"},
        {BRUSH(.kind = TERRAIN_BRUSH_TINT, .radius = 1, .colour = {2}), "colour"},
        {BRUSH(.kind = TERRAIN_BRUSH_PLANTS, .radius = 1, .density = -1), "density"},
        {BRUSH(.kind = TERRAIN_BRUSH_HOLE, .radius = 513), "at most 512 m"},
    };
    terrain_world *world = hilly_world(33, 1, "", NULL);
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        terrain_error error = {0};
        assert_false(terrain_dab(world, &cases[i].brush, 5, 5, &error));
        assert_non_null(strstr(error.message, cases[i].words));
    }
    dab(world, BRUSH(.radius = 5, .strength = 1), -1e300, 1e300);
    assert_int_equal(edit_info_of(world).edit_count, 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_hole_and_bump_fit_on_any_map),
        cmocka_unit_test(lowering_undoes_raising_and_erasing_leaves_nothing),
        cmocka_unit_test(smooth_and_flatten_work_at_both_scales),
        cmocka_unit_test(a_stamp_is_turned_clockwise),
        cmocka_unit_test(paint_tint_and_density_blend_by_strength),
        cmocka_unit_test(rays_meet_the_ground_that_points_give),
        cmocka_unit_test(the_far_corner_of_the_least_and_greatest_map_takes_edits),
        cmocka_unit_test(a_wrong_brush_is_refused_with_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
