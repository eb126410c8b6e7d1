/* Any text is refused and changes nothing, or gives settings that survive being printed and read.
 */
#include <stdlib.h>

#include "settings/table.h"

static void require(bool holds)
{
    if (!holds)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    terrain_error error = {0};
    terrain_settings *read = terrain_settings_create(NULL, NULL);
    terrain_settings *expected = terrain_settings_create(NULL, NULL);
    require(read && expected);
    if (terrain_settings_parse(read, (const char *)data, size, "input", &error)) {
        static char printed[1 << 17];
        const size_t length = terrain_settings_print(read, printed, sizeof printed);
        require(length < sizeof printed &&
                terrain_settings_parse(expected, printed, length, "printed", NULL));
    } else {
        require(error.code != TERRAIN_OK && strncmp(error.message, "input", 5) == 0);
    }
    require(memcmp(read->values, expected->values, trn_values_size()) == 0);
    terrain_settings_destroy(read);
    terrain_settings_destroy(expected);
    return 0;
}
