/* Layers, splat maps and imagery land where they should. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIDDLE = STUDIO_PIXELS / 2
};

/* Quarters: level at 0, rising at 45 degrees, level at 128 m, and rising at 14 degrees. */
static double terraces(double x)
{
    return fmin(fmax(x - 128, 0), 128) + fmax(x - 384, 0) / 4;
}

static void expect_quarters(rig *self, const studio_hue hues[4])
{
    uint8_t *picture = studio_overhead(self, 256, 256, 512);
    for (int row = 0; row < STUDIO_PIXELS; ++row)
        for (int column = 0; column < STUDIO_PIXELS; ++column)
            if (column % 32 >= 6 && column % 32 < 26)
                assert_int_equal(studio_hue_at(picture, column, row), hues[column / 32]);
    free(picture);
}

static void rules_place_layers(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 512, terraces, NULL, 0, NULL);
    studio_paint(&self, 1, STUDIO_RED, 128);
    studio_paint(&self, 3, STUDIO_GREEN, 128);
    studio_paint(&self, 8, STUDIO_BLUE, 128);
    rig_set(&self, "layer3.cover=1 layer3.slope=30,90 layer8.cover=1 layer8.slope=0,5 "
                   "layer8.altitude=90,1000");
    expect_quarters(&self, (const studio_hue[]){STUDIO_RED, STUDIO_GREEN, STUDIO_BLUE, STUDIO_RED});

    /* Altitudes are as drawn, and a later layer covers an earlier one. */
    rig_set(&self, "surface.height_bias=-200 layer3.slope=0,90");
    expect_quarters(&self,
                    (const studio_hue[]){STUDIO_BLUE, STUDIO_GREEN, STUDIO_BLUE, STUDIO_GREEN});

    /* The lowest layer in use lies under everything, whatever its rules. */
    rig_set(&self, "layer1.material=off layer2.material=off layer3.slope=80,90");
    expect_quarters(&self,
                    (const studio_hue[]){STUDIO_BLUE, STUDIO_GREEN, STUDIO_BLUE, STUDIO_GREEN});
    rig_close(&self);
}

static void cover_is_a_share_of_the_ground(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 4096, NULL, NULL, 0, NULL);
    studio_paint(&self, 2, STUDIO_WHITE, 128);
    for (int tenths = 2; tenths <= 8; tenths += 3) {
        rig_set(&self, "layer2.cover=0.%d", tenths);
        int covered = 0;
        for (int i = 0; i < 16; ++i) {
            uint8_t *picture = studio_overhead(&self, 200 + 233 * i, 200 + 233 * (5 * i % 16), 256);
            for (int pixel = 0; pixel < STUDIO_PIXELS * STUDIO_PIXELS; ++pixel)
                covered += picture[4 * pixel] > 149;
            free(picture);
        }
        assert_in_range(100 * covered / (16 * STUDIO_PIXELS * STUDIO_PIXELS), 10 * tenths - 15,
                        10 * tenths + 15);
    }
    rig_close(&self);
}

static void splat_maps_place_eight_layers(void **state)
{
    (void)state;
    /* A stripe for each layer in the north. In the south the
     * west is unpainted, and the east half layer 2 and half layer 5. */
    static uint8_t weights[2][64][64][4];
    for (int row = 0; row < 64; ++row)
        for (int column = 0; column < 64; ++column) {
            if (row < 32)
                weights[column / 32][row][column][column / 8 % 4] = 255;
            else if (column >= 32)
                weights[0][row][column][1] = weights[1][row][column][0] = 128;
        }
    terrain_image images[2];
    for (int i = 0; i < 2; ++i)
        images[i] = (terrain_image){.size = sizeof *images,
                                    .role = i ? TERRAIN_IMAGE_SPLAT_1 : TERRAIN_IMAGE_SPLAT_0,
                                    .width = 64,
                                    .height = 64,
                                    .rgba = weights[i][0][0]};
    rig self;
    studio_open(&self, 4, NULL, images, 2, NULL);
    for (studio_hue hue = STUDIO_BLACK; hue <= STUDIO_WHITE; ++hue)
        studio_paint(&self, (int32_t)hue + 1, hue, 128);
    rig_set(&self, "layer7.cover=1");
    uint8_t *picture = studio_overhead(&self, 2, 2, 4);
    for (int column = 0; column < STUDIO_PIXELS; ++column)
        if (column % 16 >= 4 && column % 16 < 12)
            assert_int_equal(studio_hue_at(picture, column, 30), column / 16);
    assert_int_equal(studio_hue_at(picture, 30, 100), STUDIO_CYAN);
    assert_int_equal(studio_hue_at(picture, 100, 100), STUDIO_MAGENTA);
    free(picture);

    /* At equal weights, the higher displacement shows. */
    for (int red_is_higher = 0; red_is_higher < 2; ++red_is_higher) {
        studio_paint(&self, 2, STUDIO_RED, red_is_higher ? 180 : 80);
        picture = studio_overhead(&self, 2, 2, 4);
        assert_int_equal(studio_hue_at(picture, 100, 100),
                         red_is_higher ? STUDIO_RED : STUDIO_BLUE);
        free(picture);
    }

    rig_set(&self, "look.splat=off");
    picture = studio_overhead(&self, 2, 2, 4);
    assert_int_equal(studio_hue_at(picture, 24, 30), STUDIO_CYAN);
    free(picture);
    rig_close(&self);
}

/* Squares of 8 pixels in three colours, and one that is transparent. */
static studio_hue imagery_hue(int i, int j)
{
    static const studio_hue hues[4] = {STUDIO_RED, STUDIO_GREEN, STUDIO_BLUE, STUDIO_WHITE};
    return i < 0 || j < 0 || i >= 48 || j >= 40 ? STUDIO_WHITE : hues[(i / 8 + 2 * (j / 8)) % 4];
}

static void imagery_lines_up(void **state)
{
    (void)state;
    static uint8_t pixels[40][48][4];
    for (int j = 0; j < 40; ++j)
        for (int i = 0; i < 48; ++i) {
            const studio_hue hue = imagery_hue(i, j);
            if (hue != STUDIO_WHITE)
                pixels[j][i][hue / 2] = pixels[j][i][3] = 255;
        }
    const terrain_image image = {.size = sizeof image,
                                 .width = 48,
                                 .height = 40,
                                 .rgba = pixels[0][0],
                                 .placement = {11, 0.75, 0, -4, 0, 1.25}};
    rig self;
    studio_open(&self, 512, NULL, &image, 1, NULL);
    studio_paint(&self, 1, STUDIO_WHITE, 128);
    uint8_t *picture = studio_overhead(&self, 256, 256, 512);
    int checked = 0;
    for (int row = 0; row < STUDIO_PIXELS; ++row)
        for (int column = 0; column < STUDIO_PIXELS; ++column) {
            const double i = ((column + 0.5) / 2 - 11) / 0.75 + 0.5,
                         j = ((row + 0.5) / 2 + 4) / 1.25 + 0.5;
            if (fabs(remainder(i, 8)) < 1.6 || fabs(remainder(j, 8)) < 1.6)
                continue;
            assert_int_equal(studio_hue_at(picture, column, row),
                             imagery_hue((int)floor(i), (int)floor(j)));
            ++checked;
        }
    assert_true(checked > STUDIO_PIXELS * STUDIO_PIXELS / 4);
    free(picture);

    rig_set(&self, "look.imagery=0");
    picture = studio_overhead(&self, 256, 256, 512);
    for (int column = 0; column < STUDIO_PIXELS; ++column)
        assert_int_equal(studio_hue_at(picture, column, MIDDLE), STUDIO_WHITE);
    free(picture);
    rig_close(&self);
}

static void hillshade_and_tint_show_the_data(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 512, terraces, NULL, 0, NULL);
    rig_set(&self, "look.style=hillshade light.sun_azimuth=270 light.sun_elevation=30");
    uint8_t *picture = studio_overhead(&self, 256, 256, 512);
    const double slopes[4] = {0, atan(1), 0, atan(0.25)};
    for (int quarter = 0; quarter < 4; ++quarter)
        assert_float_equal(*studio_pixel(picture, 32 * quarter + 16, MIDDLE),
                           (float)(255 * sin(M_PI / 6 + slopes[quarter])), 1.5f);
    free(picture);

    /* Both slopes now face away from the sun, and the steeper is the darker. */
    rig_set(&self, "light.sun_azimuth=90 light.sun_elevation=5");
    picture = studio_overhead(&self, 256, 256, 512);
    assert_in_range(*studio_pixel(picture, 48, MIDDLE), 12,
                    *studio_pixel(picture, 112, MIDDLE) - 5);
    free(picture);

    rig_set(&self, "light.sun_azimuth=270 light.sun_elevation=30");
    rig_set(&self, "look.style=height_tint surface.height_bias=20");
    picture = studio_overhead(&self, 256, 256, 512);
    const uint8_t *sea = studio_pixel(picture, 16, MIDDLE),
                  *low = studio_pixel(picture, 39, MIDDLE);
    const uint8_t *high = studio_pixel(picture, 80, MIDDLE);
    assert_true(sea[2] > sea[1] && low[1] > low[0] && low[1] > low[2] && high[0] > high[1]);
    free(picture);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_place_layers),
        cmocka_unit_test(cover_is_a_share_of_the_ground),
        cmocka_unit_test(splat_maps_place_eight_layers),
        cmocka_unit_test(imagery_lines_up),
        cmocka_unit_test(hillshade_and_tint_show_the_data),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
