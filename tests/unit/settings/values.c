/* Setting and getting values in code. */
#include "settings/values.h"
#include "fixture.h"
#include "settings/import_values.h"
#include "settings/table.h"
#include "support/random.h"

static void every_row_is_well_formed(void **state)
{
    fixture *self = *state;
    for (trn_setting setting = {0}; trn_next_setting(NULL, &setting);) {
        char name[TRN_NAME_BYTES];
        assert_in_range(terrain_settings_name(self->settings, setting.index, name, sizeof name), 3,
                        sizeof name - 1);
        set(self, name, trn_setting_initial(&setting));

        const trn_row *row = setting.row;
        const size_t sizes[][2] = {[TRN_NUMBER] = {sizeof(double), 3 * sizeof(double)},
                                   [TRN_INTEGER] = {sizeof(int32_t), 3 * sizeof(int32_t)},
                                   [TRN_SWITCH] = {sizeof(bool), sizeof(bool)},
                                   [TRN_WORD] = {sizeof(int), sizeof(int)},
                                   [TRN_WORD_OR_NUMBER] = {sizeof(int), sizeof(int)},
                                   [TRN_SET] = {sizeof(trn_set), sizeof(trn_set)},
                                   [TRN_PATH] = {TRN_PATH_BYTES, TRN_PATH_BYTES}};
        assert_in_range(row->size, sizes[row->kind][0], sizes[row->kind][1]);
        assert_int_equal(row->size % sizes[row->kind][0], 0);
        assert_true(row->kind != TRN_INTEGER || (row->low >= INT32_MIN && row->high <= INT32_MAX));
        assert_int_equal(row->help[strlen(row->help) - 1], '.');
    }
    assert_int_equal(terrain_settings_name(self->settings, trn_setting_count(NULL), NULL, 0), 0);
    assert_defaults(self->settings);
}

static void defaults_need_no_settings(void **state)
{
    const fixture *self = *state;
    for (int with = 0; with < 2; with++) {
        trn_values values;
        trn_settings_values(with ? self->settings : NULL, &values);
        const trn_tessellation_values *t = &values.tessellation;
        assert_true(t->backend == TRN_CHOOSE_AUTO && t->mode == TRN_MODE_SCREEN && t->morph);
        assert_true(t->min_factor == 1 && t->max_factor == 64 && isnan(t->edge_length));
        assert_true(t->edge_pixels == 64 && t->max_error_pixels == 2);
        assert_true(t->near_distance == 0 && isinf(t->far_distance));
        assert_int_equal(t->max_triangles, 4000000);
        assert_true(values.surface.smoothing == TRN_SMOOTHING_CUBIC);
        assert_true(values.surface.height_scale == 1 && values.surface.detail_normals == 1);
        assert_true(values.streaming.ram_mb == 256 && values.streaming.gpu_mb == 128);
        assert_true(values.debug.contour_interval == 50 && !values.debug.wireframe);

        trn_import_values import;
        trn_settings_import_values(with ? self->settings : NULL, &import);
        assert_true(import.voids == TRN_VOIDS_HOLE && import.precision == 0.001);
        assert_true(isnan(import.cell_size[1]) && isnan(import.height_range[1]));
        assert_true(import.band == 0 && import.raw_size[1] == 0 && !import.images[2][0]);
    }
}

static void values_reach_their_fields(void **state)
{
    fixture *self = *state;
    static const char *const changes[][2] = {
        {"tessellation.spacing", "fractional_odd"},
        {"debug.view", "contours"},
        {"debug.freeze", "on"},
        {"import.voids", "-12.5"},
        {"import.nodata", "0"},
        {"import.cell_size", "30"},
        {"import.raw_size", "150x110"},
        {"import.raw_type", "f32be"},
        {"import.height_unit", "us_feet"},
        {"import.encoding", "terrarium"},
        {"import.splat_1", "a b.png"},
        {"import.height_range", "700,2300"},
    };
    for (size_t i = 0; i < TRN_COUNT(changes); i++)
        set(self, changes[i][0], changes[i][1]);
    trn_values values;
    trn_settings_values(self->settings, &values);
    assert_int_equal(values.tessellation.spacing, TRN_SPACING_FRACTIONAL_ODD);
    assert_int_equal(values.debug.view, TRN_DEBUG_CONTOURS);
    assert_true(values.debug.freeze && !values.debug.wireframe);
    trn_import_values import;
    trn_settings_import_values(self->settings, &import);
    assert_true(import.voids == TRN_VOIDS_HEIGHT && import.void_height == -12.5);
    assert_true(import.cell_size[0] == 30 && import.cell_size[1] == 30);
    assert_true(import.height_range[0] == 700 && import.height_range[1] == 2300);
    assert_true(import.raw_size[0] == 150 && import.raw_size[1] == 110);
    assert_string_equal(import.images[2], "a b.png");
}

static void spellings_are_understood(void **state)
{
    fixture *self = *state;
    static const char *const cases[][3] = {
        {"Tessellation.MODE", " Distance ", "distance"},
        {"tessellation.far-distance", "Infinity", "unlimited"},
        {"tessellation.far_distance", "+2.5E3", "2500"},
        {"tessellation.morph", "FALSE", "off"},
        {"tessellation.max_triangles", "2e6", "2000000"},
        {"surface.height_scale", "0", "0"},
        {"surface.height_scale", "-.5", "-0.5"},
        {"surface.height_scale",
         "\xE2\x88\x92"
         "3.",
         "-3"},
        {"surface.height_scale", "2,5", "2.5"},
        {"import.precision", "0,001", "0.001"},
        {"import.cell_size", "30 \xC3\x97 20", "30, 20"},
        {"import.cell_size", "0.5,2", "0.5, 2"},
        {"import.cell_size", "30,30", "30"},
        {"import.cell_size", "auto", "auto"},
        {"import.height_range", "-10 10", "-10, 10"},
        {"import.height_range", "0,5 100", "0.5, 100"},
        {"import.cell_size", "0,5 x 0,25", "0.5, 0.25"},
        {"import.height_unit", "Meters", "metres"},
        {"import.encoding", "terrain_rgb", "terrain-rgb"},
        {"import.nodata", "-3.4028234663852886e+38", "-3.4028234663852886e+38"},
        {"import.nodata", "none", "none"},
    };
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        set(self, cases[i][0], cases[i][1]);
        assert_value(self->settings, cases[i][0], cases[i][2]);
    }
}

static void faults_are_explained_and_change_nothing(void **state)
{
    fixture *self = *state;
    static const char *const cases[][3] = {
        {"tessellation.far_distnace", "1", "Did you mean tessellation.far_distance?"},
        {"tesselation.mode", "screen", "Did you mean tessellation.mode?"},
        {"surface.wireframe", "on", "Did you mean debug.wireframe?"},
        {"max_error", "1", "Did you mean tessellation.max_error_pixels?"},
        {"", "1", "There is no setting"},
        {"tessellation.mode", "fast", "screen, distance, length or uniform"},
        {"tessellation.mode", "1", "screen, distance, length or uniform"},
        {"tessellation.morph", "2", "on or off"},
        {"tessellation.edge_pixels", "0.5", "a number from 1 to 4096"},
        {"tessellation.edge_pixels", "12px", "\"12px\""},
        {"tessellation.edge_pixels", "", "a number"},
        {"tessellation.far_distance", "1,500", "nothing between thousands"},
        {"tessellation.far_distance", "20 000", "unlimited or a number"},
        {"tessellation.max_triangles", "4,000,000", "nothing between thousands"},
        {"streaming.ram_mb", "64.5", "a whole number from 8"},
        {"surface.height_scale", "nan", "a number"},
        {"surface.height_scale", "1e39", "a number from"},
        {"surface.height_bias", "-1e39", "a number from"},
        {"surface.height_scale", "1e999", "a number"},
        {"surface.height_scale", "1e", "a number"},
        {"surface.height_scale", "1-2", "a number"},
        {"import.cell_size", "30,5", "ambiguous"},
        {"import.cell_size", "1, 2, 3", "one or two numbers"},
        {"import.height_range", "2300, 700", "rising"},
        {"import.cell_size", "1,500", "ambiguous"},
        {"import.height_range", "0,5,100", "two rising numbers"},
        {"import.height_range", "0,5 1.500", "two rising numbers"},
        {"import.voids", "sea", "hole, fill or a number"},
        {"import.imagery", "a\nb", "on one line"},
    };
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        assert_false(terrain_settings_set(self->settings, cases[i][0], cases[i][1], &self->error));
        assert_error(&self->error, TERRAIN_ERROR_SETTING, cases[i][2]);
    }
    assert_defaults(self->settings);
}

static void numbers_and_words_convert(void **state)
{
    terrain_settings *settings = ((fixture *)*state)->settings;
    assert_true(terrain_settings_get_number(settings, "tessellation.morph") == 1);
    assert_true(terrain_settings_set_number(settings, "tessellation.morph", 0, NULL));
    assert_true(terrain_settings_get_number(settings, "tessellation.morph") == 0);
    assert_true(terrain_settings_set_number(settings, "tessellation.far_distance", 5, NULL));
    assert_true(terrain_settings_set_number(settings, "tessellation.far_distance", INFINITY, NULL));
    assert_true(isinf(terrain_settings_get_number(settings, "tessellation.far_distance")));
    assert_false(terrain_settings_set_number(settings, "surface.height_scale", NAN, NULL));
    assert_true(isnan(terrain_settings_get_number(settings, "tessellation.mode")));
    assert_true(isnan(terrain_settings_get_number(settings, "no.such")));

    test_random random = {1};
    for (int i = 0; i < 3000; i++) {
        const uint64_t bits = random_bits(&random);
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        assert_int_equal(terrain_settings_set_number(settings, "import.nodata", number, NULL),
                         isfinite(number) != 0);
        assert_true(terrain_settings_get_number(settings, "import.nodata") == number ||
                    !isfinite(number));
    }
}

static void lists_of_numbers_are_read_or_refused(void **state)
{
    fixture *self = *state;
    static const char *const same[] = {"12.5 -3000",    " 12.5,-3e3 ",     "12,5;-3000",
                                       "12,5\t-3000,0", "1250e-2 X -3000", "12,500 -3000,000"};
    double numbers[2];
    for (size_t i = 0; i < TRN_COUNT(same); i++) {
        assert_ok(terrain_parse_numbers(same[i], numbers, 2, &self->error), self->error);
        assert_true(numbers[0] == 12.5 && numbers[1] == -3000);
    }
    assert_true(terrain_parse_numbers("NaN -Infinity", numbers, 2, NULL));
    assert_true(isnan(numbers[0]) && numbers[1] == -INFINITY);
    static const char *const wrong[] = {"",     "1",    "1 2 3",    "1,2,3",     "1-2",
                                        "1,,2", "1 2m", "1,500 20", "1.500;2,5", "1,2,"};
    for (size_t i = 0; i < TRN_COUNT(wrong); i++) {
        assert_false(terrain_parse_numbers(wrong[i], numbers, 2, &self->error));
        assert_error(&self->error, TERRAIN_ERROR_FORMAT, wrong[i]);
    }
}

static void conflicts_do_not_depend_on_order(void **state)
{
    fixture *self = *state;
    trn_values values;
    set(self, "tessellation.min_factor", "128");
    set(self, "tessellation.far_distance", "100");
    set(self, "tessellation.near_distance", "100");
    trn_settings_values(self->settings, &values);
    assert_true(values.tessellation.min_factor == 64);
    assert_true(values.tessellation.near_distance < 100);
    assert_int_equal(self->faults.messages[TERRAIN_LOG_WARNING], 2);

    set(self, "tessellation.max_factor", "256");
    set(self, "tessellation.far_distance", "200");
    trn_settings_values(self->settings, &values);
    assert_true(values.tessellation.min_factor == 128 && values.tessellation.near_distance == 100);
    assert_int_equal(self->faults.messages[TERRAIN_LOG_WARNING], 2);
}

static void short_buffers_and_null_are_safe(void **state)
{
    fixture *self = *state;
    char text[] = "unwritten";
    assert_int_equal(terrain_settings_get(self->settings, "tessellation.mode", text, 4), 6);
    assert_memory_equal(text, "scr\0itten", sizeof text);
    assert_int_equal(terrain_settings_get(self->settings, "no.such", text, 4), 0);
    assert_string_equal(text, "");
    assert_int_equal(terrain_settings_print(self->settings, text, sizeof text),
                     terrain_settings_print(self->settings, NULL, 0));
    assert_int_equal(strlen(text), sizeof text - 1);

    assert_false(terrain_settings_set(NULL, "debug.freeze", "on", NULL));
    assert_false(terrain_settings_set(self->settings, NULL, "on", NULL));
    assert_false(terrain_settings_set(self->settings, "debug.freeze", NULL, NULL));
    assert_false(terrain_settings_save(self->settings, NULL, NULL));
    assert_false(terrain_settings_load(self->settings, NULL, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_ARGUMENT, "NULL");
    assert_true(terrain_settings_parse(self->settings, NULL, 0, NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_row_is_well_formed),
        FIXTURE_TEST(defaults_need_no_settings),
        FIXTURE_TEST(values_reach_their_fields),
        FIXTURE_TEST(spellings_are_understood),
        FIXTURE_TEST(faults_are_explained_and_change_nothing),
        FIXTURE_TEST(numbers_and_words_convert),
        FIXTURE_TEST(lists_of_numbers_are_read_or_refused),
        FIXTURE_TEST(conflicts_do_not_depend_on_order),
        FIXTURE_TEST(short_buffers_and_null_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
