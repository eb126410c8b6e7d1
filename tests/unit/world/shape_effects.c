/* Roads, river beds and pads. */
#include "stream/fine_reading.h"
#include "unit/world/shaped_worlds.h"

enum {
    MAX_TRACE = 2048
};

static const char *const SURFACES[] = {
    "", "[surface]\nsmoothing = linear",
    "[surface]\ndetail_height = 2\nheight_scale = 2\nheight_bias = 700",
    "[surface]\nheight_scale = -1"};

static const terrain_shape_point WINDING[] = {{40, NAN, 50},   {150, NAN, 70},  {200, NAN, 160},
                                              {150, NAN, 190}, {110, NAN, 215}, {140, NAN, 240},
                                              {140, NAN, 240}, {330, NAN, 260}};
static const terrain_area ROUND_WINDING = {20, 30, 350, 280};

static terrain_world *world_for(size_t trial)
{
    return hilly_world(trial % 2 ? 14 : 400, trial % 2 ? 30 : 1, SURFACES[trial / 2], NULL);
}

static size_t trace(terrain_world *world, uint32_t id, terrain_shape_point line[MAX_TRACE])
{
    const size_t count = terrain_trace_shape(world, id, line, MAX_TRACE);
    assert_in_range(count, 2, MAX_TRACE);
    return count;
}

/* Half way along a step of the traced line, and `right` metres to its right. */
static double y_beside(terrain_world *world, const terrain_shape_point *a, double right)
{
    const double east = a[1].x - a->x, south = a[1].z - a->z, length = hypot(east, south);
    assert_true(length <= 8);
    return y_at(world, a->x + east / 2 - south / length * right,
                a->z + south / 2 + east / length * right);
}

static void a_road_is_level_across_and_keeps_its_gradient(void **state)
{
    (void)state;
    static terrain_shape_point line[MAX_TRACE];
    for (size_t trial = 0; trial < 2 * TRN_COUNT(SURFACES); trial++) {
        terrain_world *world = world_for(trial);
        dab(world, BRUSH(.radius = 20, .falloff = 0.2, .strength = 6), 180, 100);
        const uint32_t id =
            add_shape(world, SHAPE(WINDING, .width = 9, .shoulder = 25, .max_gradient = 0.12));
        const size_t count = trace(world, id, line);
        double steepest = 0;
        for (const terrain_shape_point *a = line; a < line + count - 1; a++) {
            for (int half_metres = -9; half_metres <= 9; half_metres++)
                assert_near(y_beside(world, a, half_metres / 2.0), (a->y + a[1].y) / 2, 0.01);
            steepest = fmax(steepest, fabs(a[1].y - a->y) / hypot(a[1].x - a->x, a[1].z - a->z));
        }
        assert_true(steepest > 0.1 && steepest <= 0.12 + 1e-6);
        terrain_world_destroy(world);
    }
}

static void a_road_passes_through_its_points_and_banks_into_bends(void **state)
{
    (void)state;
    static terrain_shape_point line[MAX_TRACE];
    terrain_world *world = world_for(5);
    /* East, and then south: a turn to the right. */
    const terrain_shape_point points[] = {{100, 400, 100}, {150, 404, 100}, {150, NAN, 150}};
    const double ground = y_at(world, 150, 150);
    const uint32_t id = add_shape(world, SHAPE(points, .width = 8, .shoulder = 5, .banking = 0.1));
    assert_near(y_at(world, 150, 100), 404, 0.01);
    assert_near(y_at(world, 150, 150), ground, 0.03);
    const terrain_shape_point *bend = line;
    for (trace(world, id, line); bend[1].z < 100 || bend[1].x < 150;)
        bend++;
    assert_near((y_beside(world, bend, -3) - y_beside(world, bend, 3)) / 6, 0.1, 0.005);
    terrain_world_destroy(world);
}

static void a_pad_is_flat_to_its_rim(void **state)
{
    (void)state;
    const terrain_shape_point outline[] = {
        {101.1, NAN, 100}, {140, NAN, 107.3}, {120, NAN, 120.2}, {138, NAN, 140}, {99.4, NAN, 133}};
    for (size_t trial = 0; trial < 2 * TRN_COUNT(SURFACES); trial++) {
        terrain_world *world = world_for(trial);
        double mean = 0;
        for (int i = 0; i < 5; i++)
            mean += y_at(world, outline[i].x, outline[i].z) / 5;
        const double notch = y_at(world, 137, 122);
        add_shape(world,
                  SHAPE(outline, .kind = TERRAIN_SHAPE_PAD, .shoulder = (double)(trial % 3 * 2)));
        const double level = y_at(world, 110, 120);
        assert_near(level, mean, 1e-3);
        for (int i = 0; i < 500; i++) {
            const terrain_shape_point a = outline[i / 100], b = outline[(i / 100 + 1) % 5];
            const double t = i % 100 / 100.0;
            assert_true(y_at(world, trn_mix(a.x, b.x, t), trn_mix(a.z, b.z, t)) == level);
        }
        assert_true(y_at(world, 137, 122) == notch);
        terrain_world_destroy(world);
    }
}

static void a_river_has_its_depth_and_never_climbs(void **state)
{
    (void)state;
    static terrain_shape_point line[MAX_TRACE];
    for (size_t trial = 1; trial < 2 * TRN_COUNT(SURFACES); trial += 2) {
        terrain_world *world = world_for(trial);
        const uint32_t id = add_shape(world, SHAPE(WINDING, .kind = TERRAIN_SHAPE_RIVER,
                                                   .width = 12, .depth = 2, .shoulder = 4));
        const size_t count = trace(world, id, line);
        for (const terrain_shape_point *a = line; a < line + count - 1; a++) {
            assert_true(a[1].y <= a->y + 1e-9);
            assert_near(y_beside(world, a, 6) - y_beside(world, a, 0), 2, 0.02);
        }
        assert_true(line[count - 1].y < line[0].y - 1);
        terrain_world_destroy(world);
    }
}

static void moving_or_removing_gives_back_the_ground(void **state)
{
    (void)state;
    terrain_error error;
    terrain_world *world = world_for(4), *direct = world_for(4);
    const uint64_t bare = hash_ground(world, ROUND_WINDING);
    const uint32_t id =
        add_shape(world, SHAPE(WINDING, .width = 9, .shoulder = 12, .banking = 0.1));
    const terrain_shape_point across[] = {{100, NAN, 20}, {100, NAN, 120}, {250, NAN, 140}};
    const uint32_t other = add_shape(world, SHAPE(across, .width = 4, .shoulder = 3));
    /* Points are dragged, dropped and added, and the result is as if it had been laid so. */
    terrain_shape_point points[16];
    TERRAIN_DECLARE(terrain_shape, shape);
    assert_ok(terrain_get_shape(world, id, &shape, points, 16, &error), error);
    for (int step = 0; step < 9; step++) {
        points[step % 5].x += 7;
        if (step == 3)
            memmove(&points[1], &points[2], --shape.point_count * sizeof *points);
        if (step == 6)
            points[shape.point_count++] = (terrain_shape_point){300, 400, 100};
        assert_ok(terrain_change_shape(world, id, &shape, &error), error);
    }
    add_shape(direct, shape);
    assert_ok(terrain_get_shape(world, other, &shape, points, 16, &error), error);
    add_shape(direct, shape);
    assert_int_equal(hash_ground(world, ROUND_WINDING), hash_ground(direct, ROUND_WINDING));
    /* The later road is on top, and so level where they cross. */
    static terrain_shape_point line[MAX_TRACE];
    for (size_t i = trace(world, other, line) - 1; i-- > 0;)
        assert_near(y_beside(world, &line[i], 2), y_beside(world, &line[i], -2), 0.01);

    uint32_t ids[2];
    assert_int_equal(terrain_list_shapes(world, ids, 2), 2);
    assert_true(ids[0] == id && ids[1] == other);
    assert_ok(terrain_remove_shape(world, id, &error) && terrain_remove_shape(world, other, &error),
              error);
    assert_int_equal(hash_ground(world, ROUND_WINDING), bare);
    assert_false(terrain_remove_shape(world, id, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "no shape with the id 1");
    terrain_world_destroy(world);
    terrain_world_destroy(direct);
}

static void a_road_paints_clears_and_quiets(void **state)
{
    (void)state;
    terrain_world *world = world_for(1);
    const trn_live_ground *ground = trn_world_ground(world);
    const terrain_shape_point points[] = {{50, NAN, 100}, {250, NAN, 100}};
    add_shape(world, SHAPE(points, .width = 6, .shoulder = 4, .layer = 7, .quiet_relief = 0.8F));
    trn_painted_place paint;
    assert_true(trn_paint_at(ground, 120, 102.7, &paint));
    assert_near(paint.weights[6], 1, 1e-6);
    assert_near(paint.relief, 0.2, 0.01);
    assert_true(trn_paint_at(ground, 120, 103.3, &paint));
    assert_near(paint.weights[6], 0.5, 0.1);
    assert_true(!trn_paint_at(ground, 120, 104, &paint) ||
                (paint.covered == 0 && paint.relief == 1));
    assert_near(trn_plant_density_at(ground, 120, 103.2), 0, 0);
    assert_near(trn_plant_density_at(ground, 120, 105.4), 0.5, 0.1);
    assert_near(trn_plant_density_at(ground, 120, 108), 1, 0);
    terrain_world_destroy(world);
}

static void a_drag_changes_only_the_stretch_round_it(void **state)
{
    (void)state;
    terrain_error error;
    terrain_world *world = hilly_world(400, 30, "", NULL);
    terrain_shape_point points[101];
    for (int i = 0; i <= 100; i++)
        points[i] = (terrain_shape_point){500 + 100 * i, NAN, 3000 + 40 * sin(i)};
    const terrain_shape road =
        SHAPE(points, .width = 8, .shoulder = 6, .max_gradient = 0.3, .banking = 0.05);
    const uint32_t id = add_shape(world, road);
    assert_true(edit_info_of(world).edit_bytes < 1 << 20);
    uint64_t revision = 0;
    terrain_rect changed;
    assert_true(terrain_poll_changes(world, &revision, &changed));
    points[50].z += 5;
    assert_ok(terrain_change_shape(world, id, &road, &error), error);
    assert_true(terrain_poll_changes(world, &revision, &changed));
    assert_in_range(changed.width * 30, 400, 540);
    terrain_bytes saved;
    assert_ok(terrain_save_edits_to_memory(world, &saved, &error), error);
    assert_true(saved.length < 3000);
    terrain_free_bytes(world, &saved);
    terrain_world_destroy(world);
}

static void a_wrong_shape_is_refused_with_its_fault(void **state)
{
    (void)state;
    const terrain_shape_point one[] = {{1, 1, 1}}, same[] = {{1, 1, 1}, {1, 2, 1}};
    const terrain_shape_point far[] = {{1, 1, 1}, {1e9, 1, 1}}, odd[] = {{1, 1, 1}, {NAN, NAN, 1}};
    const struct {
        terrain_shape shape;
        const char *words;
    } cases[] = {
        {SHAPE(one, .width = 1), "from 2 to 4000"},
        {SHAPE(same, .kind = TERRAIN_SHAPE_PAD), "from 3 to 256"},
        {SHAPE(same, .width = 1), "one place"},
        {SHAPE(far, .width = 1), "off the map"},
        {SHAPE(odd, .width = 1), "not finite"},
        {SHAPE(WINDING, .width = 0), "width"},
        {SHAPE(WINDING, .width = 1, .shoulder = -1), "shoulder"},
        {SHAPE(WINDING, .width = 1, .banking = 2), "banking"},
        {SHAPE(WINDING, .width = 1, .depth = NAN), "depth"},
        {SHAPE(WINDING, .width = 1, .layer = 33), "layer"},
    };
    terrain_world *world = world_for(1);
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        terrain_error error = {0};
        assert_int_equal(terrain_add_shape(world, &cases[i].shape, &error), 0);
        assert_error(&error, TERRAIN_ERROR_ARGUMENT, cases[i].words);
    }
    assert_int_equal(edit_info_of(world).edit_count, 0);
    /* Odd ones that are not wrong. */
    const terrain_shape_point back[] = {{50, NAN, 50}, {90, NAN, 50}, {50, NAN, 50}, {-500, 0, 50}};
    add_shape(world,
              SHAPE(back, .width = 500, .shoulder = 500, .banking = 1, .max_gradient = 1e-9));
    add_shape(world, SHAPE(back, .kind = TERRAIN_SHAPE_PAD));
    for (int i = 0; i < 400; i++)
        assert_true(isfinite(y_at(world, i / 4.0, 50)));
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_is_level_across_and_keeps_its_gradient),
        cmocka_unit_test(a_road_passes_through_its_points_and_banks_into_bends),
        cmocka_unit_test(a_pad_is_flat_to_its_rim),
        cmocka_unit_test(a_river_has_its_depth_and_never_climbs),
        cmocka_unit_test(moving_or_removing_gives_back_the_ground),
        cmocka_unit_test(a_road_paints_clears_and_quiets),
        cmocka_unit_test(a_drag_changes_only_the_stretch_round_it),
        cmocka_unit_test(a_wrong_shape_is_refused_with_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
