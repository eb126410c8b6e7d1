/* Reading settings files as people and their editors write them. */
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>

#include "fixture.h"
#include "settings/ini.h"

static bool parse(fixture *self, const char *text)
{
    return terrain_settings_parse(self->settings, text, strlen(text), "my.ini", &self->error);
}

static void every_form_reads_the_same(void **state)
{
    fixture *self = *state;
    static const char *const forms[] = {
        "[surface]\nsmoothing = linear\nheight_scale = 2.5\n",
        "\xEF\xBB\xBF[surface]\r\nsmoothing=linear\r\nheight_scale=2.5",
        "[surface]\rsmoothing = linear\rheight_scale = 2.5\r",
        "  [ SURFACE ] ; ground\n\tSmoothing = LINEAR\n\t  Height_Scale\t=\t2.5 \n",
        "# a\n[surface]\nsmoothing = linear # b = c\n  ; d\nheight_scale = 2.5;e\n",
        "[surface]\nsmoothing: \"linear\"\nheight_scale\xC2\xA0=\xC2\xA0'2,5' ; caf\xE9\n",
        "surface.smoothing = linear\n[debug]\n\xEF\xBB\xBF[surface]\nheight_scale = 2.5\n",
    };
    terrain_settings *expected = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set(expected, "surface.smoothing", "linear", NULL));
    assert_true(terrain_settings_set(expected, "surface.height_scale", "2.5", NULL));
    for (size_t i = 0; i < TRN_COUNT(forms); i++) {
        set(self, "surface.smoothing", "cubic");
        set(self, "surface.height_scale", "7");
        assert_ok(parse(self, forms[i]), self->error);
        assert_same_settings(self->settings, expected);
    }
    terrain_settings_destroy(expected);
}

static void utf16_is_read_in_both_byte_orders(void **state)
{
    fixture *self = *state;
    static const char16_t units[] = u"\uFEFF[import]\r\nimagery = \u00E9\u5C71\U0001F5FB.png\r\n";
    char bytes[sizeof units - 2];
    for (size_t order = 0; order < 2; order++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i ^ order] = (char)(units[i / 2] >> 8 * (i % 2));
        set(self, "import.imagery", "");
        assert_true(terrain_settings_parse(self->settings, bytes, sizeof bytes, "a", NULL));
        assert_value(self->settings, "import.imagery", u8"\u00E9\u5C71\U0001F5FB.png");
    }
    assert_false(
        terrain_settings_parse(self->settings, bytes + 2, sizeof bytes - 2, "a", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_FORMAT, "UTF-16");
    assert_false(
        terrain_settings_parse(self->settings, bytes, sizeof bytes - 1, "cut", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_FORMAT, "cut is not text");
}

static void faults_name_their_line_and_change_nothing(void **state)
{
    fixture *self = *state;
    static const char *const cases[][2] = {
        {"wirefrme = on", "my.ini:4: There is no setting debug.wirefrme. Did you mean "
                          "debug.wireframe?"},
        {"[surfce]", "my.ini:4: There is no section [surfce]. Did you mean [surface]?"},
        {"view = red", "my.ini:4: debug.view cannot be \"red\": it must be off, level,"},
        {"wireframe on", "my.ini:4: Expected key = value"},
        {"wireframe ; = on", "my.ini:4: Expected key = value"},
        {"[surface", "my.ini:4: Expected a [section]"},
        {"[surface] smoothing = linear", "my.ini:4: Expected a [section] on a line of its own"},
        {"view = \"level", "my.ini:4: Expected a closing quote"},
        {"view = \"level\" too", "my.ini:4: Expected nothing but a comment"},
        {"= 1", "my.ini:4: There is no setting"},
    };
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "[debug]\r\n\r\nfreeze = on\r\n%s\r\nx\r\n", cases[i][0]);
        assert_false(parse(self, text));
        assert_error(&self->error, self->error.code, cases[i][1]);
        assert_defaults(self->settings);
    }
}

static void the_later_of_two_values_counts(void **state)
{
    fixture *self = *state;
    set(self, "debug.wireframe", "on");
    assert_ok(parse(self, "[debug]\nview = level\n[debug]\nVIEW = factor\n"), self->error);
    assert_value(self->settings, "debug.view", "factor");
    assert_value(self->settings, "debug.wireframe", "on");
    assert_int_equal(faults_logged(&self->faults, "my.ini:4: view was already set on line 2"), 1);
}

static void long_lines_are_whole_or_refused(void **state)
{
    fixture *self = *state;
    char text[8192];
    char path[TRN_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%0*d", TRN_PATH_BYTES - 1, 7);
    (void)snprintf(text, sizeof text, ";%3000s\n[import]\nimagery%300s= %s ;%s\nband = 2", "x=1",
                   "", path, path);
    assert_ok(parse(self, text), self->error);
    assert_value(self->settings, "import.imagery", path);
    assert_value(self->settings, "import.band", "2");

    (void)snprintf(text, sizeof text, "import.imagery = %s8", path);
    assert_false(parse(self, text));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "1024");
    (void)snprintf(text, sizeof text, "import.band = %s%s%s", path, path, path);
    assert_false(parse(self, text));
    assert_error(&self->error, TERRAIN_ERROR_LIMIT, "1023 bytes");
    (void)snprintf(text, sizeof text, "[import]\n%s = 1", path);
    assert_false(parse(self, text));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "my.ini:2: There is no setting");
}

static void paths_start_from_the_file(void **state)
{
    fixture *self = *state;
    const char *path = scratch_write_text(&self->scratch, "my settings.ini",
                                          "[import]\n"
                                          "imagery = \"a ;\"\"b\"\"\\c.png\" # quoted\n"
                                          "splat_0 = /maps/#1;2.png ; absolute\n"
                                          "splat_1 = ; none\n");
    assert_ok(terrain_settings_load(self->settings, path, &self->error), self->error);
#ifdef _WIN32
    assert_value(self->settings, "import.imagery", scratch_path(&self->scratch, "a ;\"b\"/c.png"));
#else
    assert_value(self->settings, "import.imagery", scratch_path(&self->scratch, "a ;\"b\"\\c.png"));
#endif
    assert_value(self->settings, "import.splat_0", "/maps/#1;2.png");
    assert_value(self->settings, "import.splat_1", "");
}

static void missing_and_huge_files_are_refused(void **state)
{
    fixture *self = *state;
    assert_false(terrain_settings_load(self->settings, "absent.ini", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_IO, "absent.ini");

    static uint8_t blank[TRN_MAX_SETTINGS_BYTES + 1];
    memset(blank, '\n', sizeof blank);
    const char *path = scratch_write(&self->scratch, "full.ini", blank, sizeof blank - 1);
    assert_ok(terrain_settings_load(self->settings, path, &self->error), self->error);
    path = scratch_write(&self->scratch, "over.ini", blank, sizeof blank);
    assert_false(terrain_settings_load(self->settings, path, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_LIMIT, "1048576");
}

static void failed_allocations_and_reads_change_nothing(void **state)
{
    fixture *self = *state;
    const char *path = scratch_write_text(&self->scratch, "a.ini", "debug.freeze = on");
    self->faults.fail_read = 1;
    assert_false(terrain_settings_load(self->settings, path, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_IO, "a.ini");
    for (uint64_t nth = 1;; nth++) {
        assert_defaults(self->settings);
        self->faults.fail_allocation = self->faults.allocations + nth;
        if (terrain_settings_load(self->settings, path, &self->error))
            break;
        assert_error(&self->error, TERRAIN_ERROR_MEMORY, "memory");
    }
    assert_true(self->faults.injected > 3);
    assert_value(self->settings, "debug.freeze", "on");
}

static void the_first_releases_settings_are_read(void **state)
{
    fixture *self = *state;
    set(self, "tessellation.edge_pixels", "7");
    assert_ok(terrain_settings_load(self->settings, V1_SETTINGS, &self->error), self->error);
    assert_value(self->settings, "tessellation.edge_pixels", "64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_form_reads_the_same),
        FIXTURE_TEST(the_first_releases_settings_are_read),
        FIXTURE_TEST(utf16_is_read_in_both_byte_orders),
        FIXTURE_TEST(faults_name_their_line_and_change_nothing),
        FIXTURE_TEST(the_later_of_two_values_counts),
        FIXTURE_TEST(long_lines_are_whole_or_refused),
        FIXTURE_TEST(paths_start_from_the_file),
        FIXTURE_TEST(missing_and_huge_files_are_refused),
        FIXTURE_TEST(failed_allocations_and_reads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
