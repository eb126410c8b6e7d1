/* Settings in a host that has chosen a locale with a decimal comma. */
#include <locale.h>

#include "fixture.h"

static void numbers_keep_their_point(void **state)
{
    fixture *self = *state;
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_value(self->settings, "import.precision", "0.001");
    set(self, "import.height_range", "-0.25,1.5e3");
    assert_value(self->settings, "import.height_range", "-0.25, 1500");
    assert_true(terrain_settings_set_number(self->settings, "import.nodata", 0.1 + 0.2, NULL));
    assert_value(self->settings, "import.nodata", "0.30000000000000004");
    assert_true(terrain_settings_get_number(self->settings, "import.nodata") == 0.1 + 0.2);
    assert_false(terrain_settings_set(self->settings, "surface.detail_size", "0", &self->error));
    assert_error(&self->error, TERRAIN_ERROR_SETTING, "from 0.01 to");
}

int main(void)
{
    if (!setlocale(LC_ALL, "de_DE") && !setlocale(LC_ALL, "de_DE.UTF-8") &&
        !setlocale(LC_ALL, "German"))
        return 77;
    const struct CMUnitTest tests[] = {FIXTURE_TEST(numbers_keep_their_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
