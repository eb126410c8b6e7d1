/* The parts of the look that need no OpenGL. */
#include "support/test.h"

#include "draw/look/shadow_cascades.h"
#include "material/climate.h"
#include "material/daylight.h"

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
    trn_light_values values = {.sun_azimuth = 90,
                               .sun_elevation = 60,
                               .sun_strength = 1,
                               .sun_colour = {NAN, NAN, NAN},
                               .haze = 0.5};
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
    terrain_shadows shadows = {sizeof shadows, 7, 2, {&good, &second}, {0}};
    trn_cascades cascades;
    assert_true(trn_cascades_set(&cascades, &shadows, &in_place, NULL));
    assert_true(cascades.texels[1] == 0.25f && cascades.layers[1] == 1);

    shadows.layers[0] = shadows.layers[1] = 2;
    refuse(&shadows, "layer of its own");
    shadows.layers[1] = 0;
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
        cmocka_unit_test(the_climate_follows_the_heights),
        cmocka_unit_test(relief_follows_scale_and_bias),
        cmocka_unit_test(the_sun_reddens_and_sets),
        cmocka_unit_test(bad_cascades_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
