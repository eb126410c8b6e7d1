/* The cameras, over ground whose height the test knows. */
#include "support/random.h"
#include "support/test.h"
#include "viewer/camera_motion.h"

#include <math.h>

#include <terrain/material.h>
#include <terrain/render.h>

enum {
    SIDE = 65
};

#define assert_near(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

static const double cell = 10, frame = 1.0 / 60;

/* Level in the west, then a cliff, then level again. */
static double true_height(double x)
{
    return 100 + 5 * fmin(fmax(x - 300, 0), 40);
}

static int create_ground(void **state)
{
    static float heights[SIDE * SIDE];
    static camera_ground ground;
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = (float)true_height(i % SIDE * cell);
    terrain_error error;
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    assert_ok(terrain_settings_set(settings, "surface.smoothing", "linear", &error), error);
    TERRAIN_DECLARE(terrain_source, source);
    source.width = source.height = SIDE;
    source.spacing_x = source.spacing_z = cell;
    source.heights = heights;
    const terrain_world_desc desc = {.size = sizeof desc, .source = &source, .settings = settings};
    ground = (camera_ground){terrain_world_create(&desc, &error), 640, 640, NAN};
    terrain_settings_destroy(settings);
    assert_ok(ground.world, error);
    assert_int_equal(terrain_height_at(ground.world, 0, 0, TERRAIN_WAIT, NULL, NULL),
                     TERRAIN_GROUND);
    *state = &ground;
    return 0;
}

static int destroy_ground(void **state)
{
    const camera_ground *ground = *state;
    terrain_world_destroy(ground->world);
    return 0;
}

static camera facing_north(double y)
{
    camera made;
    camera_place(&made, (const double[]){100, y, 500}, (const double[]){100, y, 0});
    return made;
}

static void hold(camera *self, const camera_ground *ground, camera_input input, int frames)
{
    for (int i = 0; i < frames; i++)
        camera_advance(self, ground, &input, frame);
}

static void keys_move_along_the_view(void **state)
{
    camera flyer = facing_north(150);
    hold(&flyer, *state, (camera_input){.forward = 1}, 30);
    assert_true(flyer.eye[2] < 490 && flyer.eye[0] == 100 && flyer.eye[1] == 150);
    flyer = facing_north(150);
    hold(&flyer, *state, (camera_input){.right = 1, .up = 1}, 30);
    assert_true(flyer.eye[0] > 105 && flyer.eye[1] > 155 && flyer.eye[2] == 500);
    flyer = facing_north(150);
    hold(&flyer, *state, (camera_input){.turn = acos(0)}, 1);
    hold(&flyer, *state, (camera_input){.forward = 1}, 30);
    assert_true(flyer.eye[0] > 110 && fabs(flyer.eye[2] - 500) < 1e-6);
}

static double speed_at(const camera_ground *ground, double y, camera_input input)
{
    camera flyer = facing_north(y);
    input.forward = 1;
    hold(&flyer, ground, input, 6);
    return (500 - flyer.eye[2]) * 10;
}

static void speed_follows_the_height_above_ground(void **state)
{
    const camera_input plain = {0};
    const double low = speed_at(*state, 102, plain);
    const double middle = speed_at(*state, 1100, plain);
    const double high = speed_at(*state, 10100, plain);
    assert_true(low > 0.5 && low < 10);
    assert_near(high / middle, 10, 0.5);
    assert_true(speed_at(*state, 1100, (camera_input){.fast = true}) > 3 * middle);
    assert_true(speed_at(*state, 1100, (camera_input){.slow = true}) < middle / 3);
}

static void no_camera_goes_under_the_ground(void **state)
{
    test_random random = {3};
    for (int mode = CAMERA_FLY; mode <= CAMERA_WALK; mode++) {
        int grazes = 0;
        for (int run = 0; run < 40; run++) {
            camera self;
            camera_place(&self, (const double[]){280, 130, 320}, (const double[]){310, 120, 320});
            camera_set_mode(&self, *state, (camera_mode)mode);
            const camera_input input = {.right = random_between(&random, -1, 1),
                                        .up = -1,
                                        .forward = random_between(&random, -1, 1),
                                        .turn = random_between(&random, -0.1, 0.1),
                                        .tilt = random_between(&random, -0.1, 0.1),
                                        .fast = run % 2};
            for (int i = 0; i < 50; i++) {
                camera_advance(&self, *state, &input, random_between(&random, 0, 0.5));
                const double above = self.eye[1] - true_height(self.eye[0]);
                assert_true(above > 0.99);
                grazes += above < 4;
            }
        }
        assert_true(grazes > 100);
    }
}

static void the_sea_is_a_floor(void **state)
{
    camera_ground flooded = *(const camera_ground *)*state;
    flooded.sea_level = 200;
    camera flyer = facing_north(150);
    hold(&flyer, &flooded, (camera_input){0}, 1);
    assert_true(flyer.eye[1] > 200 && flyer.eye[1] < 203);
}

static void a_walker_stands_on_the_map(void **state)
{
    camera walker = facing_north(5000);
    camera_set_mode(&walker, *state, CAMERA_WALK);
    assert_near(walker.eye[1], 100 + CAMERA_STANDING_HEIGHT, 1e-3);
    hold(&walker, *state, (camera_input){.right = 1, .up = 1, .wheel = 1, .fast = true}, 300);
    assert_true(walker.eye[0] == 640);
    assert_near(walker.eye[1], 300 + CAMERA_STANDING_HEIGHT, 1e-3);
}

static double distance(const double a[3], const double b[3])
{
    return sqrt(pow(a[0] - b[0], 2) + pow(a[1] - b[1], 2) + pow(a[2] - b[2], 2));
}

static void an_orbit_keeps_the_ground_in_the_middle(void **state)
{
    const double start[3] = {100, 180, 360}, centre[3] = {100, 100, 300};
    camera self;
    camera_place(&self, start, centre);
    camera_set_mode(&self, *state, CAMERA_ORBIT);
    hold(&self, *state, (camera_input){.turn = 0.1}, 20);
    assert_true(distance(self.eye, start) > 50);
    assert_near(distance(self.eye, centre), 100, 0.01);
    double ahead[3];
    camera_ray(&self, 0, 0, ahead);
    for (int i = 0; i < 3; i++)
        assert_near(self.eye[i] + 100 * ahead[i], centre[i], 0.01);
    hold(&self, *state, (camera_input){.wheel = 1}, 5);
    assert_true(distance(self.eye, centre) < 60);
}

static void a_camera_left_alone_comes_to_rest(void **state)
{
    for (int mode = CAMERA_FLY; mode <= CAMERA_WALK; mode++) {
        camera self = facing_north(150);
        camera_set_mode(&self, *state, (camera_mode)mode);
        hold(&self, *state, (camera_input){.forward = 1, .right = 1}, 20);
        hold(&self, *state, (camera_input){0}, 60);
        const camera rested = self;
        hold(&self, *state, (camera_input){0}, 5);
        assert_memory_equal(self.eye, rested.eye, sizeof self.eye);
    }
}

/* Against the matrices that the picture is drawn with. */
static void the_cursor_ray_passes_through_its_pixel(void **state)
{
    (void)state;
    camera self;
    camera_place(&self, (const double[]){1, 2, 3}, (const double[]){50, -30, 20});
    double target[3], ray[3], seen[3];
    camera_target(&self, target);
    camera_ray(&self, 1.2, -0.7, ray);
    terrain_camera drawn = {.size = sizeof drawn, .width = 200, .height = 100};
    terrain_camera_look_at(&drawn, self.eye, target, NULL, CAMERA_FIELD_OF_VIEW, 1, 100);
    for (int i = 0; i < 3; i++)
        seen[i] = drawn.view[i] * ray[0] + drawn.view[4 + i] * ray[1] + drawn.view[8 + i] * ray[2];
    assert_near(drawn.projection[0] * seen[0] / -seen[2], 0.6, 1e-6);
    assert_near(drawn.projection[5] * seen[1] / -seen[2], -0.7, 1e-6);
}

static void a_walker_stays_above_the_relief(void **state)
{
    const camera_ground *ground = *state;
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set(settings, "surface.smoothing", "linear", NULL) &&
                terrain_settings_set(settings, "look.texture_size", "64", NULL) &&
                terrain_settings_set(settings, "surface.relief", "1", NULL) &&
                terrain_world_configure(ground->world, settings, NULL));
    int overhangs = 0;
    for (int place = 0; place < 100; place++) {
        const double x = 315 + 0.1 * place, z = 100 + 3.7 * place;
        double top = -INFINITY, point[3];
        for (int step = -200; step <= 200; step++) {
            terrain_relief_at(ground->world, x + 0.02 * step, z, TERRAIN_WAIT, point, NULL);
            top = fabs(point[0] - x) < 0.05 ? fmax(top, point[1]) : top;
        }
        camera self;
        camera_place(&self, (const double[]){x, 0, z}, (const double[]){x, 0, 0});
        camera_set_mode(&self, ground, CAMERA_WALK);
        assert_true(self.eye[1] > top);
        /* A ledge of 2.7 m stands five times as high over this cliff. */
        assert_true(self.eye[1] < true_height(x) + 16);
        overhangs += top > true_height(x + 0.5) + 0.5;
    }
    assert_true(overhangs > 0);
    assert_true(terrain_settings_set(settings, "surface.relief", "0", NULL) &&
                terrain_world_configure(ground->world, settings, NULL));
    terrain_settings_destroy(settings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_move_along_the_view),
        cmocka_unit_test(speed_follows_the_height_above_ground),
        cmocka_unit_test(no_camera_goes_under_the_ground),
        cmocka_unit_test(the_sea_is_a_floor),
        cmocka_unit_test(a_walker_stands_on_the_map),
        cmocka_unit_test(an_orbit_keeps_the_ground_in_the_middle),
        cmocka_unit_test(a_camera_left_alone_comes_to_rest),
        cmocka_unit_test(the_cursor_ray_passes_through_its_pixel),
        cmocka_unit_test(a_walker_stays_above_the_relief),
    };
    return cmocka_run_group_tests(tests, create_ground, destroy_ground);
}
