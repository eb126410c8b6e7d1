/* The host's own textures: how they are loaded, and how they lie on the ground. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

#include "gl/png.h"
#include "support/faults.h"
#include "support/scratch.h"

enum {
    SIDE = 32,
    MIDDLE = STUDIO_PIXELS / 2
};

typedef struct texture {
    uint8_t rgba[SIDE * SIDE * 4];
} texture;

/* Black and white blocks of 2 x 2 texels, half of each. */
static texture speckles(void)
{
    texture made;
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const uint32_t x = i % SIDE / 2, y = i / SIDE / 2, pair = (x / 2 + 8 * y + 1) * 2654435761u;
        memset(&made.rgba[4 * i], (((pair ^ pair >> 15) * 2246822519u) >> 31 ^ x) & 1 ? 255 : 0, 4);
    }
    return made;
}

static void give(rig *self, terrain_layer_textures textures)
{
    textures.size = sizeof textures;
    textures.width = textures.height = textures.colour ? SIDE : 1;
    terrain_error error;
    assert_ok(terrain_look_set_textures(self->renderer, 1, &textures, &error), error);
}

static void take_away(rig *self)
{
    assert_true(terrain_look_set_textures(self->renderer, 1, NULL, NULL));
}

static uint8_t *close_up(rig *self)
{
    return studio_overhead(self, 32, 32, 8);
}

static void expect_close_up(rig *self, const uint8_t *expected)
{
    uint8_t *picture = close_up(self);
    assert_int_equal(rig_greatest_difference(self, picture, expected), 0);
    free(picture);
}

static const char *write_speckles(test_scratch *scratch)
{
    const char *path = scratch_path(scratch, "grès.png");
    assert_true(gl_write_png(path, SIDE, SIDE, speckles().rgba, NULL));
    return path;
}

static void expect_failure(rig *self, const char *path, terrain_code code, const char *words)
{
    rig_set(self, "layer2.normal=%s", path);
    rig_settle(self);
    terrain_error error;
    assert_false(terrain_view_draw(self->view, NULL, &error));
    assert_int_equal(error.code, code);
    assert_true(strstr(error.message, "layer2.normal") && strstr(error.message, path));
    assert_non_null(strstr(error.message, words));
}

static void files_load_and_bad_ones_keep_the_last_look(void **state)
{
    test_scratch *scratch = *state;
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, NULL);
    give(&self, (terrain_layer_textures){.colour = speckles().rgba});
    uint8_t *good = close_up(&self);
    take_away(&self);
    const char *path = write_speckles(scratch);
    rig_set(&self, "layer1.colour=%s", path);
    expect_close_up(&self, good);

    size_t length = 0;
    uint8_t *png = scratch_read(path, &length);
    const char *missing = scratch_path(scratch, "missing.png");
    expect_failure(&self, missing, TERRAIN_ERROR_IO, "");
    expect_close_up(&self, good);
    assert_false(terrain_look_prepare(self.renderer, NULL));
    scratch_write(scratch, "missing.png", png, length);
    assert_true(terrain_look_prepare(self.renderer, NULL));

    expect_failure(&self, scratch_write_text(scratch, "words.png", "Not a picture."),
                   TERRAIN_ERROR_FORMAT, "not a PNG");
    expect_failure(&self, scratch_write_text(scratch, "empty.png", ""), TERRAIN_ERROR_FORMAT,
                   "not a PNG");
    expect_failure(&self, scratch_write(scratch, "short.png", png, length / 2),
                   TERRAIN_ERROR_FORMAT, "cut short");
    png[18] = 0x40; /* The width's second lowest byte. */
    expect_failure(&self, scratch_write(scratch, "huge.png", png, length), TERRAIN_ERROR_LIMIT,
                   "8192");
    expect_close_up(&self, good);
    free(png);
    free(good);
    rig_close(&self);
}

static void a_first_failure_falls_back_on_generated_textures(void **state)
{
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, NULL);
    self.camera = studio_camera((const double[]){32, 0, 32}, (const double[]){0, 1, 1e-6}, 8);
    assert_true(terrain_look_set_textures(self.renderer, 2, NULL, NULL));
    rig_set(&self, "layer2.material=grass layer2.cover=1");
    expect_failure(&self, scratch_path(*state, "missing.png"), TERRAIN_ERROR_IO, "");
    uint8_t *picture = close_up(&self);
    const uint8_t *pixel = studio_pixel(picture, MIDDLE, MIDDLE);
    assert_true(pixel[1] > pixel[0] && pixel[0] > 20);
    free(picture);
    rig_close(&self);
}

static void every_allocation_and_read_may_fail(void **state)
{
    static test_faults faults;
    faults_init(&faults);
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, &faults.hooks);
    for (int32_t layer = 2; layer <= TERRAIN_MAX_LAYERS; ++layer)
        rig_set(&self, "layer%d.material=off", layer);
    assert_true(terrain_look_prepare(self.renderer, NULL));
    rig_set(&self, "layer1.normal=%s look.texture_size=16", write_speckles(*state));

    terrain_error error;
    faults.fail_read = faults.reads + 1;
    assert_false(terrain_look_prepare(self.renderer, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_IO);
    take_away(&self);
    const uint64_t blocks = faults.live_blocks;
    int failures = 0;
    for (uint64_t nth = 1; faults.fail_allocation <= faults.allocations; ++nth) {
        /* The decoder gets over some failures, so each round must ask for new textures. */
        take_away(&self);
        faults.fail_allocation = faults.allocations + nth;
        error.code = TERRAIN_ERROR_MEMORY;
        failures += !terrain_look_prepare(self.renderer, &error);
        assert_int_equal(error.code, TERRAIN_ERROR_MEMORY);
        assert_int_equal(faults.live_blocks, blocks);
    }
    assert_true(failures > 6 && terrain_look_prepare(self.renderer, NULL));
    rig_close(&self);
    assert_true(faults_clean(&faults));
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, NULL);
    terrain_layer_textures textures = {.size = sizeof textures, .width = 1, .height = 1};
    assert_false(terrain_look_set_textures(NULL, 1, &textures, NULL));
    assert_false(terrain_look_set_textures(self.renderer, 0, &textures, NULL));
    assert_false(terrain_look_set_textures(self.renderer, TERRAIN_MAX_LAYERS + 1, &textures, NULL));
    textures.width = 0;
    assert_false(terrain_look_set_textures(self.renderer, 1, &textures, NULL));
    textures.width = 8193;
    assert_false(terrain_look_set_textures(self.renderer, 1, &textures, NULL));
    assert_false(terrain_look_get_light(self.renderer, NULL, NULL));
    assert_false(terrain_look_prepare(NULL, NULL));
    rig_close(&self);
}

static int brightness_in_sun(rig *self, int azimuth, int elevation)
{
    rig_set(self,
            "light.sun_strength=0.3 light.sky_strength=0 light.sun_azimuth=%d "
            "light.sun_elevation=%d",
            azimuth, elevation);
    uint8_t *picture = close_up(self);
    const int brightness = *studio_pixel(picture, MIDDLE, MIDDLE);
    free(picture);
    return brightness;
}

static void normal_and_roughness_maps_catch_the_sun(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, NULL);
    give(&self, (terrain_layer_textures){.normal = (const uint8_t[4]){128, 200, 230}});
    assert_true(brightness_in_sun(&self, 0, 35) > 2 * brightness_in_sun(&self, 180, 35));
    give(&self, (terrain_layer_textures){.normal = (const uint8_t[4]){200, 128, 230}});
    assert_true(brightness_in_sun(&self, 90, 35) > 2 * brightness_in_sun(&self, 270, 35));

    give(&self, (terrain_layer_textures){.roughness = &(uint8_t){255}});
    const int matt = brightness_in_sun(&self, 0, 90);
    give(&self, (terrain_layer_textures){.roughness = &(uint8_t){70}});
    assert_true(brightness_in_sun(&self, 0, 90) > matt + 50);
    rig_close(&self);
}

/* The share of pixels that are as dark or as light as the one so far east and south. */
static double likeness(const uint8_t *picture, int east, int south)
{
    int alike = 0;
    for (int row = 0; row < STUDIO_PIXELS - south; ++row)
        for (int column = 0; column < STUDIO_PIXELS - east; ++column)
            alike += (*studio_pixel(picture, column, row) > 145) ==
                     (*studio_pixel(picture, column + east, row + south) > 145);
    return (double)alike / ((STUDIO_PIXELS - south) * (STUDIO_PIXELS - east));
}

static void repeats_do_not_show(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 20000, NULL, NULL, 0, NULL);
    give(&self, (terrain_layer_textures){.colour = speckles().rgba});
    rig_set(&self, "layer1.size=3");
    /* A repeat is 32 pixels. Plain tiling would give a likeness of 1, and chance gives 0.5. */
    const double width = 4 * 256.0 / 85;
    double sum = 0;
    for (int i = 0; i < 8; ++i) {
        uint8_t *picture = studio_overhead(&self, 1000 + 13 * i, 700 + 29 * i, width);
        sum += likeness(picture, 32, 0) + likeness(picture, 0, 32) + likeness(picture, 32, 32);
        free(picture);
    }
    print_message("Likeness a repeat away: %.2f\n", sum / 24);
    assert_true(sum / 24 < 0.65);

    /* From afar there is only the mean colour, so nothing can shimmer. */
    uint8_t *far = studio_overhead(&self, 1000, 700, 40);
    texture grey;
    memset(grey.rgba, 188, sizeof grey.rgba);
    give(&self, (terrain_layer_textures){.colour = grey.rgba});
    uint8_t *even = studio_overhead(&self, 1000, 700, 40);
    assert_true(rig_greatest_difference(&self, far, even) <= 1);
    free(far);
    free(even);
    rig_close(&self);
}

/* The shader's coordinates jump by 8192 m as the eye travels. */
static void textures_stay_put_as_the_eye_travels(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 20000, NULL, NULL, 0, NULL);
    take_away(&self);
    rig_set(&self, "layer1.material=grass layer1.size=7 look.variation=1 light.sun_strength=1");
    const terrain_camera between =
        studio_camera((const double[]){8192, 0, 8192}, (const double[]){0, 1, 1e-6}, 12);
    uint8_t *pictures[3];
    for (int i = 0; i < 3; ++i) {
        /* The jump is between these places, and all are near enough to have the same detail. */
        free(studio_overhead(&self, i > 0 ? 8194 : 8190, i > 1 ? 8190 : 8194, 24));
        pictures[i] =
            rig_picture(&self, &(terrain_pass){.size = sizeof(terrain_pass), .camera = &between});
    }
    assert_true(rig_mean_difference(&self, pictures[0], pictures[1]) < 0.5);
    assert_true(rig_mean_difference(&self, pictures[1], pictures[2]) < 0.5);
    const terrain_camera aside =
        studio_camera((const double[]){8194, 0, 8192}, (const double[]){0, 1, 1e-6}, 12);
    uint8_t *beside =
        rig_picture(&self, &(terrain_pass){.size = sizeof(terrain_pass), .camera = &aside});
    assert_true(rig_mean_difference(&self, pictures[1], beside) > 2);
    free(beside);
    for (int i = 0; i < 3; ++i)
        free(pictures[i]);
    rig_close(&self);
}

static double wall(double x)
{
    return fmin(fmax(10 * (x - 28), 0), 80);
}

static void cliffs_are_not_stretched(void **state)
{
    (void)state;
    texture stripes;
    for (int i = 0; i < SIDE * SIDE; ++i)
        memset(&stripes.rgba[4 * i], i / SIDE % 8 < 4 ? 255 : 0, 4);
    rig self;
    studio_open(&self, 64, wall, NULL, 0, NULL);
    give(&self, (terrain_layer_textures){.colour = stripes.rgba});
    rig_set(&self, "layer1.size=8");
    self.camera = studio_camera((const double[]){32, 40, 32}, (const double[]){-1, 0, 0}, 16);
    for (int high = 0; high < 2; ++high) {
        rig_set(&self, "look.quality=%s", high ? "high" : "low");
        rig_settle(&self);
        uint8_t *picture = rig_picture(&self, NULL);
        /* Two repeats of eight edges, give or take those of the bands that hide repeats. */
        int edges = 0;
        for (int row = 1; row < STUDIO_PIXELS; ++row)
            edges += (*studio_pixel(picture, MIDDLE, row) > 110) !=
                     (*studio_pixel(picture, MIDDLE, row - 1) > 110);
        assert_in_range(edges, 13, 20);
        free(picture);
    }
    rig_close(&self);
}

/* Only a patch that has no textured pixel may go without textures. A camera that claims to have
 * far more pixels finds every patch near, and so gives the picture to compare with. */
static void distant_patches_look_the_same(void **state)
{
    (void)state;
    texture stripes;
    for (int i = 0; i < SIDE * SIDE; ++i)
        memset(&stripes.rgba[4 * i], i / SIDE < SIDE / 2 ? 255 : 0, 4);
    rig self;
    studio_open(&self, 256, NULL, NULL, 0, NULL);
    give(&self, (terrain_layer_textures){.colour = stripes.rgba});
    rig_set(&self, "tessellation.edge_pixels=4");
    for (int32_t layer = 1; layer <= TERRAIN_MAX_LAYERS; ++layer)
        rig_set(&self, "layer%d.size=4", layer);
    rig_look(&self, (const double[]){100, 8, 120}, (const double[]){140, 0, 130}, 60);
    rig_settle(&self);
    uint8_t *split = rig_picture(&self, NULL);
    terrain_camera keen = self.camera;
    keen.width *= 64;
    keen.height *= 64;
    uint8_t *whole =
        rig_picture(&self, &(terrain_pass){.size = sizeof(terrain_pass), .camera = &keen});
    assert_true(rig_mean_difference(&self, split, whole) < 0.02);
    free(split);
    free(whole);
    rig_close(&self);
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FILES(files_load_and_bad_ones_keep_the_last_look),
        WITH_FILES(a_first_failure_falls_back_on_generated_textures),
        WITH_FILES(every_allocation_and_read_may_fail),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(normal_and_roughness_maps_catch_the_sun),
        cmocka_unit_test(repeats_do_not_show),
        cmocka_unit_test(textures_stay_put_as_the_eye_travels),
        cmocka_unit_test(cliffs_are_not_stretched),
        cmocka_unit_test(distant_patches_look_the_same),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
