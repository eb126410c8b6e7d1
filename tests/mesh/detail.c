/* How finely edges are cut: by the ground's own rule, within the error and within the budget. */
#include "mesh/stage.h"

#include "lod/edge_rule.h"
#include "support/random.h"

static float focal_length(void)
{
    return (float)(stage.camera.projection[5] * stage.camera.height / 2);
}

/* How many captured edges lie on the side of the flat triangle that faces `corner`. */
static int segments_on_side(const model *triangle, int corner)
{
    int count = 0;
    for (size_t i = 0; i < 3 * stage.mesh.count; i++) {
        double from[3], to[3];
        reference_weights(triangle, 0, corner_at(&stage.mesh, i), from);
        reference_weights(triangle, 0, corner_at(&stage.mesh, i - i % 3 + (i + 1) % 3), to);
        count += fabs(from[corner]) < 1e-5 && fabs(to[corner]) < 1e-5;
    }
    return count;
}

static int rounded(double segments, trn_spacing spacing)
{
    const int most = spacing == TRN_SPACING_FRACTIONAL_ODD ? 63 : 64;
    const int count = (int)ceil(fmin(fmax(segments, 1), most));
    if (spacing == TRN_SPACING_INTEGER)
        return count;
    return count + (count % 2 != (spacing == TRN_SPACING_FRACTIONAL_ODD));
}

static void factors_follow_the_grounds_rule(void **state)
{
    (void)state;
    if (!stage_tessellates())
        skip();
    static const char *const modes[] = {"screen", "distance", "length", "uniform"};
    test_random random = {3};
    model triangle;
    model_triangle(&triangle);
    uint64_t seen = 0;
    for (int round = 0; round < rig_rounds(144); round++) {
        const double away = exp(random_between(&random, 0, 4));
        rig_set(
            &stage,
            "tessellation.mode=%s tessellation.spacing=%s tessellation.edge_pixels=%d "
            "tessellation.min_factor=%d tessellation.max_factor=%d tessellation.edge_length=%de-2 "
            "tessellation.near_distance=%d tessellation.far_distance=%s "
            "tessellation.max_triangles=1e9",
            modes[round % 4], stage_spacings[round / 4 % 3], 2 + random_below(&random, 20),
            1 + random_below(&random, 100), 100 + random_below(&random, 900),
            3 + random_below(&random, 30), random_below(&random, 8),
            round / 12 % 2 ? "unlimited" : "30");
        const vector eye = {away * cos(round), away / 2, away * sin(round)};
        stage_look(eye, (vector){0, 0, 0});
        stage_capture_model(&stage.mesh, &triangle, stage_identity, NULL);

        trn_values values;
        trn_settings_values(stage.settings, &values);
        const trn_edge_rule rule =
            trn_edge_rule_make(&values.tessellation, focal_length(), 1, 1, hypot(8, 8));
        for (int k = 0; k < 3; k++) {
            const vector a = vector_of(triangle.positions[(k + 1) % 3]);
            const vector b = vector_of(triangle.positions[(k + 2) % 3]);
            const float length = (float)vector_distance(a, b);
            const vector middle = vector_step(a, vector_step(b, a, -1), 0.5);
            const double wanted =
                trn_edge_rule_segments(&rule, &(trn_segment_demand){length, length, length, 0},
                                       (float)vector_distance(middle, eye));
            const int count = segments_on_side(&triangle, k);
            assert_in_range(count, rounded(wanted * 0.999, values.tessellation.spacing),
                            rounded(wanted * 1.001, values.tessellation.spacing));
            seen |= UINT64_C(1) << (count + 63) % 64;
        }
    }
    assert_true(seen & 1 && seen >> 62 && __builtin_popcountll(seen) > 30);
}

/* The worst gap on screen between the middles of captured edges and the true surface. */
static double error_in_pixels(const model *shape, vector eye)
{
    double worst = 0;
    for (size_t i = 0; i < 3 * stage.mesh.count; i++) {
        const vector ends[2] = {corner_at(&stage.mesh, i),
                                corner_at(&stage.mesh, i - i % 3 + (i + 1) % 3)};
        const vector middle = vector_step(ends[0], vector_step(ends[1], ends[0], -1), 0.5);
        /* Walk over the surface to the point straight above or below. */
        vector guess = {middle.x, 0, middle.z}, found = middle;
        for (int step = 0; step < 12; step++) {
            double weights[3];
            reference_weights(shape, 0, guess, weights);
            found = reference_point(shape, 0, weights);
            guess = vector_step(guess, (vector){middle.x - found.x, 0, middle.z - found.z}, 1);
        }
        worst = fmax(worst, vector_distance(found, middle) * focal_length() /
                                vector_distance(middle, eye));
    }
    return worst;
}

static void curves_and_displacement_stay_near_the_error_limit(void **state)
{
    (void)state;
    if (!stage_tessellates())
        skip();
    double worst = 0, least = INFINITY;
    for (int kind = 0; kind < 16; kind++) {
        model shape;
        model_triangle(&shape);
        shape.desc.surface = kind % 4 ? TERRAIN_MESH_PN : TERRAIN_MESH_PHONG;
        shape.desc.phong_strength = 0.75F;
        for (int i = 0; kind % 4 < 2 && i < 3; i++)
            for (int axis = 0; axis < 3; axis += 2)
                shape.normals[i][axis] = 0.4F * (shape.positions[i][axis] - 0.6F);
        if (kind % 4 >= 2)
            model_displace(&shape, 0.3F, kind % 4 == 3 ? 0.1F : 0);
        const double limit = kind / 4 % 2 ? 0.5 : 1;
        const vector eye = {0, 3, kind < 8 ? 6 : 14};
        rig_set(&stage, "tessellation.edge_pixels=4096 tessellation.max_error_pixels=%s",
                limit < 1 ? "0.5" : "1");
        stage_look(eye, (vector){0, 0, 0});
        stage_capture_model(&stage.mesh, &shape, stage_identity, NULL);
        const double share = error_in_pixels(&shape, eye) / limit;
        /* White noise is the hardest case for a roughness that is only sampled. */
        assert_true(share < (kind % 4 == 3 ? 1.6 : 1.3));
        worst = fmax(worst, share);
        least = fmin(least, share);
    }
    print_message("Worst errors: %.2f to %.2f of the limit\n", least, worst);
    assert_true(least > 0.15);
}

static void the_budget_thins_detail(void **state)
{
    (void)state;
    if (!stage_tessellates())
        skip();
    enum {
        COUNT = 40,
        BUDGET = 30000
    };
    double transforms[COUNT][16];
    for (int i = 0; i < COUNT; i++) {
        memcpy(transforms[i], stage_identity, sizeof transforms[i]);
        transforms[i][14] = -2.0 * i;
    }
    model sphere;
    model_sphere(&sphere);
    terrain_mesh *mesh = stage_mesh(&sphere);
    const terrain_mesh_group group = stage_group(mesh, (const double *)transforms, COUNT);
    stage_set("tessellation.edge_pixels=1.5 tessellation.max_error_pixels=0");
    stage_capture(&stage.mesh, &group, NULL);
    assert_true(stage.mesh.count > 3 * BUDGET);
    stage_set("tessellation.max_triangles=%d", BUDGET);
    stage_capture(&stage.mesh, &group, NULL);
    assert_in_range(stage.mesh.count, BUDGET / 5, BUDGET + 48 * COUNT);
    assert_int_equal(count_open_edges(&stage.mesh), 0);
    terrain_mesh_destroy(mesh);
}

int test_detail(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(factors_follow_the_grounds_rule, stage_reset),
        cmocka_unit_test_setup(curves_and_displacement_stay_near_the_error_limit, stage_reset),
        cmocka_unit_test_setup(the_budget_thins_detail, stage_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
