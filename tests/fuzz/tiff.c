/* Any TIFF is refused with a message, or gives finite heights. */
#include "import_once.h"
#include "support/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || (data[0] != 'I' && data[0] != 'M'))
        return 0;
    test_scratch scratch;
    scratch_create(&scratch);
    const char *path = scratch_write(&scratch, "input.tif", data, size);
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    require(terrain_settings_set(settings, "import.band", "1", NULL));
    require(size % 2 || (terrain_settings_set(settings, "import.cell_size", "1", NULL) &&
                         terrain_settings_set(settings, "import.height_unit", "feet", NULL)));
    import_once(path, settings);
    terrain_settings_destroy(settings);
    scratch_remove(&scratch);
    return 0;
}
