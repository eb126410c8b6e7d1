/* Scaling tiling pictures to a layer's size. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#include "material/bitmap.h"
#include "support/faults.h"

enum {
    SIDE = 32,
    LARGEST = 200
};

static const int32_t sizes[][2] = {{1, 1}, {2, 3}, {SIDE, 7}, {45, SIDE}, {64, 64}, {LARGEST, 33}};
static uint8_t source[4 * LARGEST * LARGEST], scaled[4 * SIDE * SIDE];

static void scale(int32_t width, int32_t height, int32_t channels, bool srgb)
{
    trn_host host;
    assert_true(trn_host_init(&host, NULL, NULL));
    assert_true(trn_bitmap_scale(&(trn_bitmap){source, width, height, channels}, &host, srgb, SIDE,
                                 scaled, NULL));
}

static void a_constant_picture_stays_exactly_constant(void **state)
{
    (void)state;
    for (int value = 0; value < 256; ++value) {
        memset(source, value, sizeof source);
        for (size_t i = 0; i < 3 * TRN_COUNT(sizes); ++i) {
            const int32_t channels = i % 3 ? 4 : 1;
            scale(sizes[i / 3][0], sizes[i / 3][1], channels, i % 3 == 2);
            assert_memory_equal(scaled, source, (size_t)channels * SIDE * SIDE);
        }
    }
}

/* Tiles, and is steep at the edges, where a filter that did not wrap would be wrong. */
static double wave(int32_t x, int32_t width, int32_t y, int32_t height)
{
    const double turn = 2 * acos(-1);
    return 128 + 70 * sin(turn * (x + 0.5) / width) + 50 * sin(turn * (y + 0.5) / height);
}

static void a_smooth_picture_keeps_its_place_and_wraps(void **state)
{
    (void)state;
    static const int32_t smooth[][2] = {{12, 17}, {SIDE, 90}, {LARGEST, 20}};
    for (size_t i = 0; i < TRN_COUNT(smooth); ++i) {
        const int32_t width = smooth[i][0], height = smooth[i][1];
        for (int32_t at = 0; at < width * height; ++at)
            source[at] = (uint8_t)lround(wave(at % width, width, at / width, height));
        scale(width, height, 1, false);
        for (int32_t at = 0; at < SIDE * SIDE; ++at)
            assert_true(fabs(scaled[at] - wave(at % SIDE, SIDE, at / SIDE, SIDE)) < 1.5);
    }
}

static void fine_stripes_become_their_mean_light(void **state)
{
    (void)state;
    /* One column in four is white. A quarter of the light is 137 in sRGB. */
    for (size_t i = 0; i < sizeof source; ++i)
        source[i] = i / 4 % 4 ? 0 : 255;
    scale(4 * SIDE, 5, 4, true);
    for (size_t i = 0; i < sizeof scaled; ++i)
        assert_int_equal(scaled[i], i % 4 == 3 ? 64 : 137);
    scale(4 * SIDE, 5, 4, false);
    for (size_t i = 0; i < sizeof scaled; ++i)
        assert_int_equal(scaled[i], 64);
}

static void a_hard_edge_does_not_overflow(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4 * (size_t)8; ++i)
        source[i] = i < 16 ? 0 : 255;
    for (int srgb = 0; srgb < 2; ++srgb) {
        scale(8, 1, 4, srgb);
        for (size_t x = 2; x < 14; ++x)
            assert_true(scaled[4 * x] == 0 && scaled[4 * (x + 16)] == 255);
    }
}

static void scaling_survives_any_failed_allocation(void **state)
{
    (void)state;
    bool done = false;
    for (uint64_t failing = 1; !done; ++failing) {
        test_faults faults;
        faults_init(&faults);
        faults.fail_allocation = failing;
        trn_host host;
        terrain_error error;
        assert_true(trn_host_init(&host, &faults.hooks, NULL));
        done = trn_bitmap_scale(&(trn_bitmap){source, 5, 9, 4}, &host, true, SIDE, scaled, &error);
        assert_true(done ? !faults.injected && failing > 1 : error.code == TERRAIN_ERROR_MEMORY);
        assert_true(faults_clean(&faults));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_picture_stays_exactly_constant),
        cmocka_unit_test(a_smooth_picture_keeps_its_place_and_wraps),
        cmocka_unit_test(fine_stripes_become_their_mean_light),
        cmocka_unit_test(a_hard_edge_does_not_overflow),
        cmocka_unit_test(scaling_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
