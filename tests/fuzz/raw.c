/* Raw and .hgt files. Form feeds divide the input into the file's name, the values of KEYS and the
 * samples. */
#include <stdio.h>

#include "import/source_text.h"
#include "import_once.h"
#include "support/scratch.h"

typedef struct part {
    const uint8_t *bytes;
    size_t size;
} part;

static part take_part(part *rest)
{
    const uint8_t *end = rest->size > 0 ? memchr(rest->bytes, '\f', rest->size) : NULL;
    if (!end)
        return (part){rest->bytes, 0};
    const part taken = {rest->bytes, (size_t)(end - rest->bytes)};
    *rest = (part){end + 1, rest->size - taken.size - 1};
    return taken;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    part rest = {data, size};
    const part given = take_part(&rest);
    char name[40] = "a";
    for (size_t i = 0; i < given.size && i < 30; i++)
        name[i + 1] = (char)(given.bytes[i] == '/' ? '_' : given.bytes[i]);
    if (!trn_is_named(name, ".r8|.r16|.r32|.raw|.hgt"))
        return 0;

    /* Only these settings: others name files, which the input must not choose. */
    static const char *const KEYS[] = {"import.raw_size", "import.raw_type", "import.height_range",
                                       "import.nodata"};
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    const part values = take_part(&rest);
    char text[200];
    (void)snprintf(text, sizeof text, "%.*s", (int)values.size, (const char *)values.bytes);
    char *next = text;
    for (size_t i = 0; i < IMPORT_COUNT(KEYS) && next; i++)
        terrain_settings_set(settings, KEYS[i], strsep(&next, ";"), NULL);

    test_scratch scratch;
    scratch_create(&scratch);
    import_once(scratch_write(&scratch, name, rest.bytes, rest.size), settings);
    terrain_settings_destroy(settings);
    scratch_remove(&scratch);
    return 0;
}
