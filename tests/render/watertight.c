/* The GPU's own triangles have no open edge but the map's rim, whatever is going on. */
#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "support/process.h"
#include "support/random.h"
#include "support/seams.h"

static size_t triangles_checked;

static void assert_watertight(rig *self)
{
    const captured *mesh = rig_capture(self, true);
    const seam_report report = seams_check(mesh, self->world);
    triangles_checked += mesh->count;
    if (report.open_edges || report.flipped || !(fabs(report.cover - 1) < 1e-4)) {
        static char settings[32768];
        terrain_settings_print(self->settings, settings, sizeof settings);
        fail_msg("%zu open edges, %zu flipped, cover %f\n%s", report.open_edges, report.flipped,
                 report.cover, settings);
    }
    assert_true((double)mesh->count <=
                terrain_settings_get_number(self->settings, "tessellation.max_triangles"));
}

#define PICK(random, ...)                                                                          \
    ((const char *const[]){__VA_ARGS__})[random_below(                                             \
        random, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))]

static void choose_settings(rig *self, test_random *random)
{
    rig_set(self, "tessellation.backend=%s", PICK(random, "auto", "auto", "vertex"));
    rig_set(self, "tessellation.spacing=%s",
            PICK(random, "integer", "integer", "fractional_even", "fractional_odd"));
    rig_set(self, "tessellation.mode=%s",
            PICK(random, "screen", "screen", "screen", "distance", "length", "uniform"));
    rig_set(self, "tessellation.max_factor=%s", PICK(random, "5", "24", "64", "300"));
    rig_set(self, "tessellation.edge_length=%s", PICK(random, "auto", "7", "90"));
    rig_set(self, "tessellation.edge_pixels=%s", PICK(random, "12", "64", "1000"));
    rig_set(self, "tessellation.max_error_pixels=%s", PICK(random, "0", "0.7", "2", "6"));
    rig_set(self, "tessellation.far_distance=%s", PICK(random, "unlimited", "unlimited", "900"));
    rig_set(self, "tessellation.near_distance=%s", PICK(random, "0", "150"));
    rig_set(self, "tessellation.morph=%s", PICK(random, "on", "on", "on", "off"));
    rig_set(self, "tessellation.max_triangles=%s", PICK(random, "3000", "25000", "25000"));
    rig_set(self, "surface.smoothing=%s", PICK(random, "linear", "cubic"));
    rig_set(self, "surface.detail_height=%s", PICK(random, "0", "0", "3"));
    rig_set(self, "surface.height_scale=%s", PICK(random, "1", "1", "2.5", "-1"));
}

static void fly(rig *self, const terrain_source *source, test_random *random, int frames)
{
    const double extent[2] = {(source->width - 1) * source->spacing_x,
                              (source->height - 1) * source->spacing_z};
    double eye[3] = {random_between(random, -0.05, 1.05) * extent[0], 0,
                     random_between(random, -0.05, 1.05) * extent[1]};
    eye[1] = rig_ground(self, eye[0], eye[2]) + exp(random_between(random, -1, 6));
    const double speed = exp(random_between(random, -2, 3));
    const double heading = random_between(random, 0, 6.3);
    const double field_of_view = random_between(random, 10, 100);
    for (int frame = 0; frame < frames; frame++) {
        eye[0] += speed * cos(heading);
        eye[2] += speed * sin(heading);
        const double target[3] = {eye[0] + cos(frame * 0.1), eye[1] - 0.3,
                                  eye[2] + sin(frame * 0.1)};
        rig_look(self, eye, target, field_of_view);
        if (frame == 0 && random_below(random, 2))
            rig_settle(self);
        else
            rig_step(self);
        if (frame % 4 == 0)
            assert_watertight(self);
    }
}

static void dig(rig *self, const terrain_source *source, test_random *random)
{
    const float heights[4] = {-200, 900, 30, 1200};
    const uint8_t holes[4] = {0, 0, 1, 0};
    const terrain_rect rect = {random_below(random, source->width - 1),
                               random_below(random, source->height - 1), 2, 2};
    terrain_error error;
    assert_ok(terrain_write_samples(self->world, rect, heights, holes, &error), error);
}

static void any_map_camera_and_settings(void **state)
{
    (void)state;
    for (int round = 0; round < rig_rounds(10); round++) {
        test_random random = {(uint64_t)round};
        landform land = {.kind = (landform_kind)(round % LANDFORM_PLAIN),
                         .width = 2 + random_below(&random, round % 3 ? 420 : 20),
                         .height = 2 + random_below(&random, 420),
                         .spacing_x = random_between(&random, 1, 30),
                         .spacing_z = random_between(&random, 5, 30),
                         .seed = (uint32_t)round};
        terrain_source source = round % 5 == 4 ? landform_streamed(&land) : landform_array(&land);
        rig self;
        rig_open(&self, &source, "streaming.uploads_per_frame=1", NULL);
        for (int leg = 0; leg < 3; leg++) {
            choose_settings(&self, &random);
            fly(&self, &source, &random, 13);
            dig(&self, &source, &random);
        }
        rig_close(&self);
        landform_free(&source);
    }
    print_message("%zu triangles checked\n", triangles_checked);
}

static bool read_slowly(void *user, const terrain_lattice *lattice, float *heights,
                        terrain_error *error)
{
    process_sleep(0.002);
    return landform_streamed(user).read(user, lattice, heights, error);
}

static void tiles_arriving_and_leaving(void **state)
{
    (void)state;
    landform land = {LANDFORM_HOLES, 9001, 7003, 4, 5, 1};
    terrain_source source = landform_streamed(&land);
    source.read = read_slowly;
    rig self;
    rig_open(&self, &source,
             "streaming.gpu_mb=4 streaming.ram_mb=8 tessellation.max_triangles=25000", NULL);
    test_random random = {7};
    int streaming = 0;
    for (int leg = 0; leg < 6; leg++) {
        rig_set(&self, "tessellation.backend=%s", leg % 2 ? "vertex" : "auto");
        fly(&self, &source, &random, 24);
        streaming += rig_stats(&self).tiles_pending > 0;
    }
    TERRAIN_DECLARE(terrain_world_info, info);
    assert_true(terrain_world_get_info(self.world, &info, NULL));
    assert_true(streaming > 0 && info.tiles_loaded > rig_stats(&self).tiles_resident);
    assert_true(rig_stats(&self).gpu_bytes <= 4 << 20);
    rig_close(&self);
}

static void far_corner_of_the_largest_world(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, TERRAIN_MAX_SIDE, TERRAIN_MAX_SIDE - 3, 10, 10, 2};
    const terrain_source source = landform_streamed(&land);
    rig self;
    rig_open(&self, &source, "streaming.texel_pixels=16 tessellation.max_error_pixels=4", NULL);
    double eye[3] = {41942003.3, 0, 41942507.7};
    eye[1] = rig_ground(&self, eye[0], eye[2]) + 2;
    rig_look(&self, eye, (const double[]){eye[0] - 9, eye[1] - 1, eye[2]}, 90);
    rig_settle(&self);
    assert_watertight(&self);
    rig_close(&self);
}

/* Looking straight down from inside the rim, every pixel must be ground. */
static void no_background_shows_through(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, (landform){LANDFORM_CLIFFS, 301, 283, .seed = 3}, "");
    static const char *const kinds[] = {"tessellation.spacing=integer",
                                        "tessellation.spacing=fractional_odd",
                                        "tessellation.backend=vertex"};
    for (int frame = 0; frame < 18; frame++) {
        rig_set(&self, "%s", kinds[frame / 6]);
        const double eye[3] = {1400 + 9 * frame, 1200 - 40 * frame, 1400};
        rig_look(&self, eye, (const double[]){eye[0] + 1, 0, eye[2] + 30}, 50);
        rig_step(&self);
        uint8_t *pixels = rig_picture(&self, NULL);
        for (int32_t i = 0; i < self.camera.width * self.camera.height; i++)
            assert_int_equal(pixels[4 * i + 3], 255);
        free(pixels);
    }
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_map_camera_and_settings),
        cmocka_unit_test(tiles_arriving_and_leaving),
        cmocka_unit_test(far_corner_of_the_largest_world),
        cmocka_unit_test(no_background_shows_through),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
