/* The parts of the look that need no OpenGL. */
#include "support/test.h"

#include <stdlib.h>

#include "draw/look/shadow_cascades.h"
#include "material/climate.h"
#include "material/daylight.h"

enum {
    SIDE = TRN_FIELD_SIDE,
    BYTES = 4 * TRN_FIELD_TEXELS,
    MATERIALS = TRN_MATERIAL_COUNT - TRN_MATERIAL_ROCK,
    PICTURES = 2 * MATERIALS + 3
};

static uint8_t *generate_all(void)
{
    trn_host host;
    assert_true(trn_host_init(&host, NULL, NULL));
    trn_workshop *shop = trn_workshop_create(&host, NULL);
    uint8_t *all = malloc((size_t)PICTURES * BYTES), *next = all;
    assert_true(shop && all);
    for (trn_material material = TRN_MATERIAL_ROCK; material < TRN_MATERIAL_COUNT; ++material) {
        trn_make_material(shop, material, (trn_layer_pixels){next, next + BYTES});
        next += 2 * BYTES;
    }
    trn_make_variation(shop, next);
    trn_make_crags(shop, next + BYTES);
    trn_make_hummocks(shop, next + 2 * BYTES);
    trn_free(&host, shop);
    return all;
}

static int generate(void **state)
{
    *state = generate_all();
    return 0;
}

static int forget(void **state)
{
    free(*state);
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

static void generated_textures_tile(void **state)
{
    for (int picture = 0; picture < 2 * PICTURES; ++picture) {
        const uint8_t *rgba = (const uint8_t *)*state + picture / 2 * BYTES;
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

static void generated_textures_are_the_same_every_time(void **state)
{
    uint8_t *again = generate_all();
    assert_memory_equal(again, *state, (size_t)PICTURES * BYTES);
    free(again);
}

static void generated_normals_lean_away_from_rising_ground(void **state)
{
    for (int material = 0; material < MATERIALS; ++material) {
        const uint8_t *colour = (const uint8_t *)*state + 2 * material * BYTES,
                      *surface = colour + BYTES;
        int wrong = 0, right = 0;
        for (size_t i = SIDE; i < TRN_FIELD_TEXELS - SIDE; ++i)
            for (size_t axis = 0; axis < 2; ++axis) {
                const size_t stride = axis ? SIDE : 1;
                const int rise = colour[4 * (i + stride) + 3] - colour[4 * (i - stride) + 3];
                const int lean = rise * (2 * surface[4 * i + axis] - 255);
                wrong += lean > 0;
                right += lean < 0;
            }
        assert_true(wrong < right / 100);
    }
}

static void the_climate_follows_the_heights(void **state)
{
    (void)state;
    static const struct {
        trn_land_survey relief;
        trn_climate climate;
    } maps[] = {
        {{.low = 522, .high = 2816, .quartiles = {0.46f, 0.55f, 0.6f}}, TRN_CLIMATE_ARID},
        {{.low = 263, .high = 4371, .quartiles = {0.18f, 0.22f, 0.26f}}, TRN_CLIMATE_ALPINE},
        {{.low = 2281, .high = 4261, .quartiles = {0.22f, 0.41f, 0.54f}}, TRN_CLIMATE_ALPINE},
        {{.low = 380, .high = 411, .quartiles = {0.45f, 0.61f, 0.64f}}, TRN_CLIMATE_TEMPERATE},
        {{.low = -25, .high = -15, .quartiles = {0.21f, 0.44f, 0.59f}}, TRN_CLIMATE_SEABED},
        {{.low = -3000, .high = 400, .quartiles = {0.5f, 0.6f, 0.7f}}, TRN_CLIMATE_TEMPERATE},
        {{.low = 0, .high = 0.001f}, TRN_CLIMATE_TEMPERATE},
    };
    for (size_t i = 0; i < TRN_COUNT(maps); ++i)
        assert_int_equal(trn_climate_of(&maps[i].relief), maps[i].climate);
}

static void relief_follows_scale_and_bias(void **state)
{
    (void)state;
    const trn_land_survey stored = {.low = 100, .high = 300, .quartiles = {0.125f, 0.25f, 0.5f}};
    const trn_land_survey flipped =
        trn_land_as_drawn(stored, &(trn_surface_values){.height_scale = -2, .height_bias = 50});
    assert_true(flipped.low == -500 && flipped.high == -100);
    assert_true(flipped.quartiles[0] == 0.5f && flipped.quartiles[2] == 0.875f);
    const trn_land_survey flat =
        trn_land_as_drawn(stored, &(trn_surface_values){.height_scale = 0});
    assert_true(flat.high > flat.low);
}

static void the_sun_reddens_and_sets(void **state)
{
    (void)state;
    const trn_land_survey relief = {.high = 1};
    trn_light_values values = {
        .sun_azimuth = 90, .sun_elevation = 60, .sun_strength = 1, .haze = 0.5};
    const terrain_light high = trn_light_for(&values, &relief);
    assert_float_equal(high.sun_direction[0], 0.5f, 1e-6f);
    assert_float_equal(high.sun_direction[2], 0, 1e-6f);
    assert_float_equal(high.haze_density, 0.0005f, 1e-9f);
    values.sun_elevation = 3;
    const terrain_light low = trn_light_for(&values, &relief);
    assert_true(low.sun_colour[0] < high.sun_colour[0]);
    assert_true(low.sun_colour[0] > 2 * low.sun_colour[2]);
    values.sun_elevation = -5;
    assert_true(trn_light_for(&values, &relief).sun_colour[0] == 0);
}

static const terrain_placement in_place = {.size = sizeof in_place};

static void refuse(const terrain_shadows *shadows, const char *words)
{
    trn_cascades cascades = {.count = 3};
    terrain_error error;
    assert_false(trn_cascades_set(&cascades, shadows, &in_place, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, words));
    assert_int_equal(cascades.count, 3);
}

static void bad_cascades_are_refused(void **state)
{
    (void)state;
    const terrain_camera good = {.size = sizeof good,
                                 .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                 .projection = {[0] = 0.125, [5] = 0.25, [10] = -1, [15] = 1},
                                 .width = 64,
                                 .height = 64};
    terrain_camera second = good;
    terrain_shadows shadows = {sizeof shadows, 7, 2, {&good, &second}};
    trn_cascades cascades;
    assert_true(trn_cascades_set(&cascades, &shadows, &in_place, NULL));
    assert_true(cascades.texels[1] == 0.25f);

    second.height = 32;
    refuse(&shadows, "square");
    second = good;
    second.projection[11] = -1;
    refuse(&shadows, "orthographic");
    second = good;
    second.view[12] = NAN;
    refuse(&shadows, "finite");
    shadows.cameras[1] = NULL;
    refuse(&shadows, "terrain_camera");
    shadows.count = TERRAIN_MAX_CASCADES + 1;
    refuse(&shadows, "cascades");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_textures_tile),
        cmocka_unit_test(generated_textures_are_the_same_every_time),
        cmocka_unit_test(generated_normals_lean_away_from_rising_ground),
        cmocka_unit_test(the_climate_follows_the_heights),
        cmocka_unit_test(relief_follows_scale_and_bias),
        cmocka_unit_test(the_sun_reddens_and_sets),
        cmocka_unit_test(bad_cascades_are_refused),
    };
    return cmocka_run_group_tests(tests, generate, forget);
}
