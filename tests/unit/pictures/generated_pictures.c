/* The generated materials, measured from their pixels alone. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#include "material/generated_materials.h"

enum {
    SIDE = TRN_FIELD_SIDE,
    TEXELS = TRN_FIELD_TEXELS,
    MATERIALS = TRN_MATERIAL_COUNT - TRN_MATERIAL_ROCK,
    CRAGS = MATERIALS, /* The reliefs are the materials' and then the crags'. */
    HUMMOCKS = 2 * MATERIALS + 1,
    PICTURES
};

/* Each material's two, then the crags and the hummocks. */
static uint8_t pictures[PICTURES][4 * TEXELS];

typedef struct relief_picture {
    const uint8_t *heights, *normals; /* Every fourth byte. */
    trn_material_scale scale;
} relief_picture;

static relief_picture relief_of(size_t index)
{
    if (index == CRAGS)
        return (relief_picture){pictures[2 * index] + 2, pictures[2 * index], {51.2f, 3.5f}};
    return (relief_picture){pictures[2 * index] + 3, pictures[2 * index + 1],
                            trn_scale_of_material((trn_material)(TRN_MATERIAL_ROCK + index))};
}

/* In texels. */
static double height_at(const relief_picture *relief, int32_t x, int32_t y)
{
    return relief->heights[4 * trn_field_index(x, y)] / 255.0 * relief->scale.relief /
           relief->scale.size * SIDE;
}

/* Working memory that starts as NaN spoils any picture that reads it before writing. */
static void *allocate_spoilt(void *user, size_t bytes)
{
    (void)user;
    void *block = malloc(bytes);
    return block ? memset(block, 0xff, bytes) : NULL;
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

static int generate(void **state)
{
    (void)state;
    const terrain_hooks hooks = {
        .size = sizeof hooks, .allocate = allocate_spoilt, .release = release};
    trn_host host;
    assert_true(trn_host_init(&host, &hooks, NULL));
    for (size_t i = 0; i < MATERIALS + 2; ++i) {
        trn_workshop *shop = trn_workshop_create(&host, NULL);
        assert_non_null(shop);
        if (i < MATERIALS)
            trn_make_material(shop, (trn_material)(TRN_MATERIAL_ROCK + i),
                              (trn_layer_pixels){pictures[2 * i], pictures[2 * i + 1]});
        else if (i == CRAGS)
            trn_make_crags(shop, pictures[2 * i]);
        else
            trn_make_hummocks(shop, pictures[HUMMOCKS]);
        trn_free(&host, shop);
    }
    return 0;
}

/* How much two columns differ, or two rows. */
static long step_between(const uint8_t *rgba, bool rows, int32_t first, int32_t second)
{
    long sum = 0;
    for (int32_t along = 0; along < SIDE; ++along) {
        const size_t a = rows ? trn_field_index(along, first) : trn_field_index(first, along);
        const size_t b = rows ? trn_field_index(along, second) : trn_field_index(second, along);
        for (size_t c = 0; c < 4; ++c)
            sum += abs(rgba[4 * a + c] - rgba[4 * b + c]);
    }
    return sum;
}

static void every_picture_tiles(void **state)
{
    (void)state;
    for (int picture = 0; picture < 2 * PICTURES; ++picture) {
        const uint8_t *rgba = pictures[picture / 2];
        const bool rows = picture % 2;
        long greatest = 0;
        for (int32_t i = 0; i + 1 < SIDE; ++i) {
            const long step = step_between(rgba, rows, i, i + 1);
            greatest = step > greatest ? step : greatest;
        }
        assert_true(step_between(rgba, rows, SIDE - 1, 0) <= greatest);
        /* Cut short, the picture would fail. */
        assert_true(step_between(rgba, rows, SIDE - 100, 0) > greatest);
    }
}

/* A server and its clients must agree on the ground. Record the new hash when a shape changes. */
static void the_pictures_have_the_same_bits_everywhere(void **state)
{
    (void)state;
    uint32_t hash = 0x811c9dc5u; /* FNV-1a. */
    for (size_t picture = 0; picture < PICTURES; ++picture)
        for (size_t i = 0; i < sizeof pictures[0]; ++i)
            hash = (hash ^ pictures[picture][i]) * 0x01000193u;
    assert_int_equal(hash, 0xc58d33f3u);
}

static void normals_are_those_of_the_displacement_at_its_scale(void **state)
{
    (void)state;
    for (size_t index = 0; index <= CRAGS; ++index) {
        const relief_picture relief = relief_of(index);
        /* Rounding the heights to bytes tilts them by up to half a step. */
        const double tolerance = 0.6 * relief.scale.relief / relief.scale.size * SIDE / 255 + 0.005;
        for (int32_t i = 0; i < TEXELS; ++i) {
            const int32_t x = i % SIDE, y = i / SIDE;
            const double rise[2] = {
                (height_at(&relief, x + 1, y) - height_at(&relief, x - 1, y)) / 2,
                (height_at(&relief, x, y + 1) - height_at(&relief, x, y - 1)) / 2};
            const double length = sqrt(1 + rise[0] * rise[0] + rise[1] * rise[1]);
            for (int32_t axis = 0; axis < 2; ++axis)
                assert_true(fabs(relief.normals[4 * i + axis] / 127.5 - 1 + rise[axis] / length) <
                            tolerance);
        }
    }
}

typedef struct channel_spread {
    double mean, deviation;
} channel_spread;

static channel_spread spread_of(const uint8_t *channel)
{
    double sum = 0, squares = 0;
    for (size_t i = 0; i < TEXELS; ++i) {
        sum += channel[4 * i];
        squares += channel[4 * i] * channel[4 * i];
    }
    return (channel_spread){sum / TEXELS, sqrt(squares / TEXELS - sum / TEXELS * sum / TEXELS)};
}

static void displacement_fills_its_range_and_is_not_clipped(void **state)
{
    (void)state;
    for (size_t index = 0; index <= CRAGS; ++index) {
        const uint8_t *heights = relief_of(index).heights;
        unsigned counts[256] = {0};
        for (size_t i = 0; i < TEXELS; ++i)
            counts[heights[4 * i]]++;
        assert_in_range(counts[0], 1, 100);
        assert_in_range(counts[255], 1, 100);
        assert_true(spread_of(heights).deviation > 35);
    }
}

/* The share of a channel's variance in waves that are longer than half a repeat. */
static double share_of_long_waves(const uint8_t *channel)
{
    static const int32_t waves[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    double sines[SIDE], power = 0;
    for (int32_t i = 0; i < SIDE; ++i)
        sines[i] = sin(2 * acos(-1) * i / SIDE);
    for (size_t wave = 0; wave < 2 * TRN_COUNT(waves); ++wave) {
        double sum = 0;
        for (int32_t i = 0; i < TEXELS; ++i) {
            const int32_t phase = waves[wave / 2][0] * (i % SIDE) + waves[wave / 2][1] * (i / SIDE);
            sum += channel[4 * (size_t)i] *
                   sines[trn_field_index(phase + (wave % 2 ? SIDE / 4 : 0), 0)];
        }
        power += 2 * (sum / TEXELS) * (sum / TEXELS);
    }
    return power / pow(spread_of(channel).deviation, 2);
}

static void no_large_blot_shows_the_repeats(void **state)
{
    (void)state;
    for (size_t index = 0; index <= CRAGS; ++index) {
        const uint8_t *brightness = pictures[2 * index] + (index == CRAGS ? 3 : 1);
        assert_true(share_of_long_waves(relief_of(index).heights) < 0.08);
        assert_true(share_of_long_waves(brightness) < 0.08);
    }
}

/* The share of an even sky's light that reaches a level speck, by marching to each horizon. */
static double sky_seen(const relief_picture *relief, int32_t x, int32_t y)
{
    double seen = 0;
    for (int way = 0; way < 16; ++way) {
        const double along = cos(way * acos(-1) / 8), down = sin(way * acos(-1) / 8);
        double slope = 0;
        for (int step = 2; step < 40; ++step)
            slope = fmax(slope, (height_at(relief, x + (int32_t)lround(step * along),
                                           y + (int32_t)lround(step * down)) -
                                 height_at(relief, x, y)) /
                                    step);
        seen += 1 / (1 + slope * slope) / 16;
    }
    return seen;
}

static void openness_is_close_to_the_sky_that_is_seen(void **state)
{
    (void)state;
    enum {
        SAMPLES = 2000
    };
    for (size_t index = 0; index < MATERIALS; ++index) {
        const relief_picture relief = relief_of(index);
        double gaps = 0, shade = 0;
        for (int32_t sample = 0; sample < SAMPLES; ++sample) {
            const int32_t at = 131 * sample;
            const double seen = sky_seen(&relief, at % SIDE, at / SIDE);
            const double openness = relief.normals[4 * at + 3] / 255.0;
            gaps += fabs(openness - seen) / SAMPLES;
            shade += (1 - seen) / SAMPLES;
            assert_true(seen < 0.99 || openness > 0.9);
            assert_true(seen > 0.4 || openness < 0.97);
        }
        /* A picture with no shade would be wrong by all of it. */
        assert_true(gaps < 0.02 + 0.3 * shade);
    }
}

static void the_crags_are_centred(void **state)
{
    (void)state;
    const uint8_t *heights = relief_of(CRAGS).heights;
    const channel_spread tone = spread_of(heights + 1);
    assert_true(fabs(spread_of(heights).mean - 127.5) < 12);
    assert_true(fabs(tone.mean - 127.5) < 1.5 && fabs(tone.deviation - 51) < 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_tiles),
        cmocka_unit_test(the_pictures_have_the_same_bits_everywhere),
        cmocka_unit_test(normals_are_those_of_the_displacement_at_its_scale),
        cmocka_unit_test(displacement_fills_its_range_and_is_not_clipped),
        cmocka_unit_test(no_large_blot_shows_the_repeats),
        cmocka_unit_test(openness_is_close_to_the_sky_that_is_seen),
        cmocka_unit_test(the_crags_are_centred),
    };
    return cmocka_run_group_tests(tests, generate, NULL);
}
