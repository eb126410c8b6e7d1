#include <stdio.h>
#include <stdlib.h>

#include "tool/tool.h"

bool tool_config(tool *self)
{
    const size_t capacity = terrain_settings_print(self->map_desc.settings, NULL, 0) + 1;
    char *text = malloc(capacity);
    if (!text)
        return DEMO_FAIL(&self->error, TERRAIN_ERROR_MEMORY, "Out of memory.");
    terrain_settings_print(self->map_desc.settings, text, capacity);
    (void)fputs(text, stdout);
    free(text);
    return true;
}
